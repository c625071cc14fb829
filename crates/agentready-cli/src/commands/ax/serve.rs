use std::net::{IpAddr, Ipv4Addr};

use agentglass_scan::Server;
use anyhow::Result;

use super::store::StoreArg;
use crate::commands::{Exit, block_on};
use crate::output::{Format, Output};

#[derive(clap::Args)]
pub struct Args {
    /// The port; 0 picks a free one
    #[arg(long, default_value_t = 8419)]
    port: u16,
    /// The address to listen on. Any but loopback shows every scan in the store to that network
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    #[command(flatten)]
    store: StoreArg,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: &Args) -> Result<Exit> {
    let store = args.store.open()?;
    block_on(async {
        let server = Server::bind(&store, (args.host, args.port).into()).await?;
        let listening = server.listening();
        match args.output.format {
            Format::Json => args.output.write_json(&listening)?,
            Format::Text => {
                args.output.write(&format!("Serving {} until you press Ctrl-C\n", listening.url()))?
            }
        }
        server.run().await?;
        Ok(Exit::Done)
    })
}
