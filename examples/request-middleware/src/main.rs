//! An axum middleware that tells each handler who is asking, and keeps a live traffic report.
//!
//! It serves on loopback, sends itself four requests and prints the report.

use std::error::Error;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use agentready_logs::{AddressList, Classifier, Counter, Identity, LogOptions, Ranges, Request};
use agentready_signatures::{Keys, Message, SigningKey};
use axum::body::HttpBody;
use axum::extract::{self, ConnectInfo, State};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::{Extension, Router};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

const HOST: &str = "shop.example";

struct Traffic {
    classifier: Classifier,
    ranges: Ranges,
    keys: Keys,
    counter: Mutex<Counter>,
}

/// What handlers learn about the client.
#[derive(Clone)]
struct Visitor {
    is_verified_bot: bool,
    signed_by: Option<String>,
    reason: String,
}

async fn observe(
    State(traffic): State<Arc<Traffic>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut incoming: extract::Request,
    next: Next,
) -> Response {
    // A header may come as several lines, which mean the same as one joined by commas.
    let header = |name| {
        let values = incoming.headers().get_all(name).iter();
        values.map(|value| String::from_utf8_lossy(value.as_bytes())).collect::<Vec<_>>().join(", ")
    };
    let [host, agent, referer, forwarded] = ["host", "user-agent", "referer", "x-forwarded-for"].map(header);
    let (method, target) = (incoming.method().to_string(), incoming.uri().to_string());
    // The signature is checked against our own name. The Host header could name a site that it was made for.
    let path = incoming.uri().path_and_query().map_or("/", |path| path.as_str());
    let message = Message::new(&method, HOST, path).with_headers(incoming.headers());
    let signature = traffic.keys.verify(&message, SystemTime::now());
    let signed_by = signature.verified_agent().map(str::to_owned);
    let request = Request::new(&method, &target)
        .with_host(&host)
        .with_user_agent(&agent)
        .with_referer(&referer)
        .with_client(peer.ip())
        .with_forwarded_for(&forwarded)
        .with_verification(signature)
        .with_time(SystemTime::now());

    let verdict = traffic.classifier.classify(&request);
    let identity = verdict.agent().bot().map(|bot| traffic.ranges.identity(bot, &request));
    let visitor = Visitor {
        is_verified_bot: identity == Some(Identity::Verified),
        signed_by,
        reason: verdict.reason(),
    };
    incoming.extensions_mut().insert(visitor);

    let response = next.run(incoming).await;
    let answered = request.with_response(response.status().as_u16(), response.body().size_hint().lower());
    traffic.counter.lock().unwrap_or_else(PoisonError::into_inner).record(&answered);
    response
}

async fn page(Extension(visitor): Extension<Visitor>) -> String {
    format!(
        "verified bot: {}; signed by: {:?}; {}",
        visitor.is_verified_bot, visitor.signed_by, visitor.reason
    )
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    // A real server loads the lists that `agentready ranges update` fetched, and names its own proxy.
    let ranges = Ranges::new()
        .with_list("gptbot", AddressList::parse("192.0.2.0/24")?)
        .with_trusted_proxy("127.0.0.1")?;
    // It also loads the key directories that it fetched. This key stands in for an agent's own.
    let agent_key = SigningKey::from_seed([7; 32]).with_agent("https://agent.example")?;
    let keys = Keys::new().with_directory("agent.example", agent_key.directory());
    let counter = Mutex::new(Counter::new(&LogOptions::default().with_ranges(ranges.clone())));
    let traffic = Arc::new(Traffic { classifier: Classifier::new(), ranges, keys, counter });

    let app = Router::new().fallback(page).layer(middleware::from_fn_with_state(traffic.clone(), observe));
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    tokio::spawn(
        axum::serve(listener, app.into_make_service_with_connect_info::<SocketAddr>()).into_future(),
    );

    let signed = agent_key.sign(&Message::new("GET", HOST, "/tea"), SystemTime::now(), b"nonce")?;
    let signed: Vec<_> = signed.iter().map(|(name, value)| format!("{name}: {value}")).collect();
    for headers in [
        &signed.join("\r\n"),
        "User-Agent: GPTBot/1.2\r\nX-Forwarded-For: 192.0.2.7",
        "User-Agent: GPTBot/1.2\r\nX-Forwarded-For: 203.0.113.9",
        "User-Agent: Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101 Firefox/140.0\r\nReferer: https://chatgpt.com/",
    ] {
        println!("{}", get(address, headers).await?);
    }
    let report = traffic.counter.lock().unwrap_or_else(PoisonError::into_inner).take().report();
    for company in report.companies() {
        println!("{}: crawl-to-refer {:?}", company.name(), company.crawl_to_refer());
    }
    Ok(())
}

async fn get(address: SocketAddr, headers: &str) -> std::io::Result<String> {
    let mut stream = TcpStream::connect(address).await?;
    let request = format!("GET /tea HTTP/1.1\r\nHost: {HOST}\r\nConnection: close\r\n{headers}\r\n\r\n");
    stream.write_all(request.as_bytes()).await?;
    let mut response = String::new();
    stream.read_to_string(&mut response).await?;
    Ok(response.lines().last().unwrap_or_default().to_owned())
}
