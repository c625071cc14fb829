//! Writes the JavaScript bindings of a WebAssembly module. Usage: `bindgen MODULE FOLDER`.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: bindgen MODULE FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("logs").web(true)?.omit_default_module_path(false);
    Ok(bindgen.remove_name_section(true).generate(folder)?)
}
