//! The `agentready` command.

/// Reading a page makes thousands of small strings and a few large lists, and the system's allocator is slow at both.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    agentready_cli::run(std::env::args_os()).into()
}
