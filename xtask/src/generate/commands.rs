//! docs/commands.md, from the command's own help.

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

const INTRODUCTION: &str = "\
# Command reference

<!-- Written by `cargo xtask generate` from the command's help. -->

Results go to standard output, or to the file named by `--output`. Progress and warnings go to standard error.
Colour and progress bars appear only on a terminal, and `NO_COLOR` turns colour off. Every JSON document has a
`schema_version` and a schema in [schemas/](../schemas); later releases only add fields.

To install completions for bash, run
`agentready completions bash > ~/.local/share/bash-completion/completions/agentready`.
";

pub fn page(binary: Option<&Path>) -> Result<String> {
    let mut page = INTRODUCTION.to_owned();
    describe(&mut page, binary, &[])?;
    Ok(page)
}

fn describe(page: &mut String, binary: Option<&Path>, path: &[&str]) -> Result<()> {
    let help = help(binary, path)?;
    writeln!(page, "\n## {}\n\n```text\n{help}```", [&["agentready"], path].concat().join(" "))?;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    for name in listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help") {
        describe(page, binary, &[path, &[name]].concat())?;
    }
    Ok(())
}

fn help(binary: Option<&Path>, path: &[&str]) -> Result<String> {
    let mut command = Command::new(binary.unwrap_or(Path::new(env!("CARGO"))));
    if binary.is_none() {
        command.args(["run", "--quiet", "--package", "agentready-cli", "--"]);
    }
    // Help shows the value of a setting that is in the environment.
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("AGENT")) {
        command.env_remove(name);
    }
    let output = command
        .args(path)
        .arg("--help")
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run agentready")?;
    ensure!(output.status.success(), "`agentready {} --help` failed", path.join(" "));
    Ok(String::from_utf8(output.stdout)?.lines().map(|line| format!("{}\n", line.trim_end())).collect())
}
