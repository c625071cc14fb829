//! The public face of a store: a page for each scan, and the feed.

mod pages;

use std::net::SocketAddr;

use agentglass_ax::ScanAddress;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router, middleware};
use serde::{Deserialize, Serialize};
use tokio::net::TcpListener;

use crate::store::Published;
use crate::{Error, ErrorKind, SCHEMA_VERSION, Store};

const LISTED_SCANS: u8 = 50;
const DEFAULT_PAGE: usize = 100;
/// Even markup that slipped through unescaped could run and load nothing.
const POLICY: &str =
    "default-src 'none'; script-src 'self'; style-src 'self'; base-uri 'none'; form-action 'none'";

/// A read-only HTTP server for a [`Store`]. It needs Tokio.
///
/// | Route | Gives |
/// |---|---|
/// | `/?before=51` | 50 scans, by default the latest |
/// | `/v/{address}` | a scan, and how to verify it |
/// | `/v/{address}/bytes` | its canonical bytes |
/// | `/feed?after=0&limit=100` | a [`FeedPage`](crate::FeedPage) as JSON |
#[derive(Debug)]
pub struct Server {
    store: Store,
    listener: TcpListener,
    address: SocketAddr,
}

impl Server {
    /// Listens on `address`. Port 0 picks a free one.
    pub async fn bind(store: &Store, address: SocketAddr) -> Result<Self, Error> {
        let failed = |error| Error::new(ErrorKind::Server, format!("cannot listen on {address}: {error}"));
        let listener = TcpListener::bind(address).await.map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        Ok(Self { store: store.off_thread(Store::reopen_read_only).await?, listener, address })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where it listens, as a report.
    pub fn listening(&self) -> Listening {
        Listening { schema_version: SCHEMA_VERSION, url: format!("http://{}/", self.address) }
    }

    /// Answers requests until the future is dropped.
    pub async fn run(self) -> Result<(), Error> {
        let asset = |kind: &'static str, text: &'static str| {
            get(move || async move { ([(header::CONTENT_TYPE, kind)], text) })
        };
        let routes = Router::new()
            .route("/", get(index))
            .route("/v/{address}", get(scan))
            .route("/v/{address}/bytes", get(bytes))
            .route("/feed", get(feed))
            .route("/assets/verify.js", asset("text/javascript; charset=utf-8", include_str!("verify.js")))
            .route("/assets/style.css", asset("text/css; charset=utf-8", include_str!("style.css")))
            .fallback(|| async { Refusal(StatusCode::NOT_FOUND, "There is no such page.") })
            .layer(middleware::map_response(protect))
            .with_state(self.store);
        axum::serve(self.listener, routes).await.map_err(|error| Error::new(ErrorKind::Server, error))
    }
}

/// Where a [`Server`] listens, as `agentready ax serve --format json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Listening {
    schema_version: u32,
    url: String,
}

impl Listening {
    /// The URL of the first page.
    pub fn url(&self) -> &str {
        &self.url
    }
}

/// A status and its reason, sent as a page.
struct Refusal(StatusCode, &'static str);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, pages::refusal(self.0, self.1).map_err(|_| self.1)).into_response()
    }
}

fn bad_number(_: QueryRejection) -> Refusal {
    Refusal(StatusCode::BAD_REQUEST, "The parameters before, after and limit take whole numbers.")
}

/// The cause would name the store's path, which is not the public's business.
fn broken<E>(_: E) -> Refusal {
    Refusal(
        StatusCode::INTERNAL_SERVER_ERROR,
        "The store cannot be read. Its keeper can check it with `agentready ax feed`.",
    )
}

async fn protect(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

async fn index(
    State(store): State<Store>,
    paging: Result<Query<Paging>, QueryRejection>,
) -> Result<impl IntoResponse, Refusal> {
    let before = paging.map_err(bad_number)?.before;
    let entries =
        store.off_thread(move |store| store.entries_before(before.unwrap_or(u64::MAX), LISTED_SCANS));
    let next =
        store.off_thread(move |store| store.feed_page(before.unwrap_or(u64::MAX).saturating_sub(1), 1));
    let has_newer = !next.await.map_err(broken)?.entries().is_empty();
    let newer = before.filter(|_| has_newer).map(|before| before.saturating_add(LISTED_SCANS.into()));
    pages::index(&entries.await.map_err(broken)?, newer).map_err(broken)
}

async fn look_up(store: &Store, text: &str) -> Result<(ScanAddress, Published), Refusal> {
    let address = text.parse().or_else(|_| format!("sha256:{text}").parse());
    let address = address
        .map_err(|_| Refusal(StatusCode::BAD_REQUEST, "An address is sha256: and 64 hexadecimal digits."))?;
    let published = store.off_thread(move |store| store.published(&address)).await.map_err(broken)?;
    Ok((address, published.ok_or(Refusal(StatusCode::NOT_FOUND, "No scan has this address."))?))
}

async fn scan(State(store): State<Store>, Path(address): Path<String>) -> Result<Response, Refusal> {
    let (address, published) = look_up(&store, &address).await?;
    pages::scan(address, &published).map_err(broken)
}

async fn bytes(
    State(store): State<Store>,
    Path(address): Path<String>,
) -> Result<impl IntoResponse, Refusal> {
    Ok(([(header::CONTENT_TYPE, "application/json")], look_up(&store, &address).await?.1.bytes))
}

#[derive(Deserialize)]
struct Paging {
    before: Option<u64>,
    after: Option<u64>,
    limit: Option<usize>,
}

async fn feed(
    State(store): State<Store>,
    paging: Result<Query<Paging>, QueryRejection>,
) -> Result<impl IntoResponse, Refusal> {
    let Query(paging) = paging.map_err(bad_number)?;
    let (after, limit) = (paging.after.unwrap_or(0), paging.limit.unwrap_or(DEFAULT_PAGE));
    store.off_thread(move |store| store.feed_page(after, limit)).await.map(Json).map_err(broken)
}
