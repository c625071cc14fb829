mod shop;

use std::time::Duration;

use agentready_checks::ScanOptions;
use agentready_fetch::{FetchOptions, Fetcher, Target};
use agentready_report::ScanView;
use anyhow::{Context, Result};
use tokio::net::TcpListener;

use super::{Exit, block_on, scan};
use crate::output::HtmlOutput;
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// Keep serving the shop after the scan, to try other commands on it
    #[arg(long)]
    serve: bool,
    /// The loopback port to serve on [default: any free one]
    #[arg(long)]
    port: Option<u16>,
    #[command(flatten)]
    output: HtmlOutput<scan::Format>,
}

pub fn run(args: Args) -> Result<Exit> {
    block_on(async {
        let address = ("127.0.0.1", args.port.unwrap_or(0));
        let listener = TcpListener::bind(address).await.context("cannot listen on loopback")?;
        let origin = format!("http://{}", listener.local_addr()?);
        let server = tokio::spawn(axum::serve(listener, shop::router(origin.clone())).into_future());

        terminal::note(format!("Scanning a sample shop with a few flaws, served at {origin}/"));
        let fetcher = Fetcher::new(FetchOptions::default().with_delay(Duration::ZERO));
        let evidence = scan::gather(&fetcher, &Target::new(&origin)?, ScanOptions::default()).await?;
        scan::write(&ScanView::new(&scan::judge(&evidence, None, None)?), &args.output)?;

        if args.serve {
            terminal::note(format!("Still serving {origin}/ until Ctrl-C."));
            server.await??;
        }
        Ok(Exit::Done)
    })
}
