//! `mcp`: a Model Context Protocol server on standard input and output.
//!
//! A model chooses the arguments, so `reach` decides what they may name. `arguments` and `summaries` hold each
//! tool's input and output, and `tools` does the work.

mod arguments;
mod reach;
mod summaries;
mod tools;

use std::path::PathBuf;

use anyhow::{Context, Result};
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

use self::reach::Reach;
use super::{Exit, block_on};

#[derive(clap::Args)]
pub struct Args {
    /// Let the model name addresses on this machine and on private networks
    #[arg(long)]
    allow_local: bool,
    /// Let the model name files in this folder and below it (repeatable)
    #[arg(long, value_name = "DIR")]
    allow_files: Vec<PathBuf>,
    /// The least time between two requests to one host, in milliseconds
    #[arg(long, value_name = "MS")]
    delay: Option<u32>,
}

pub fn run(args: Args) -> Result<Exit> {
    let server = tools::Server::new(Reach::new(args.allow_local, &args.allow_files, args.delay)?);
    block_on(async {
        match server.serve(rmcp::transport::stdio()).await {
            Err(ServerInitializeError::ConnectionClosed(_)) => {}
            session => drop(session.context("the client did not open an MCP session")?.waiting().await?),
        }
        Ok(Exit::Done)
    })
}
