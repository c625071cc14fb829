//! The `agentready` command.

fn main() -> std::process::ExitCode {
    agentready_cli::run(std::env::args_os()).into()
}
