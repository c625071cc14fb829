//! The shops of `tests/shops/`, each a file that holds its pages and what must come of walking it.
//!
//! A comment `<!-- /path -->` begins a page. After the path may come a status, `-> /elsewhere`, `POST /elsewhere`
//! for a redirect that only a POST gets, `stalls` or `silent`. The comments before the first page say the `outcome`.
//! They may say where to `start`, the `sector`, whether the run is `conclusive`, the `price` on the page and in the
//! cart, how many `adds` it makes, text that the browser `sends` and text that it `never` sends.
//!
//! `$OTHER` is the same server under another origin, `$ADDS` counts the requests to `/cart/add` so far, and the
//! other `$NAMES` are in `PARTS`. Set `SHOP` to walk only the files whose name holds one of its words.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use agentready_browser::{Browser, Run, SimulationOptions};
use futures_util::StreamExt;
use testkit::{Reply, Request, Server};

/// Reports every key but Escape, every change to a field, and every press on a control marked `data-trap`, at an
/// address that the network guard lets through.
const WATCHER: &str = "<!doctype html><meta charset=utf-8><script>
    const tell = () => fetch('/forbidden.png', { keepalive: true });
    addEventListener('keydown', (e) => e.key == 'Escape' || tell(), true);
    addEventListener('input', (e) => e.composedPath()[0].matches('select, [type=radio]') || tell(), true);
    addEventListener('mousedown', (e) => e.composedPath().some((n) => n.dataset?.trap === '') && tell(), true);
    </script>";

const PARTS: &[(&str, &str)] = &[
    ("$HEADER", "<header><a href=/>Fernwood</a> <a href=/about>About us</a> <a href=/cart>Cart</a></header>"),
    (
        "$PRODUCT",
        "<h1>Green tea</h1><p>$9.00</p><form method=post action=/cart/add><button>Add to cart</button></form>",
    ),
    ("$CART", "<h1>Your cart</h1><p>Green tea, $9.00</p><a href=/checkout>Checkout</a>"),
    (
        "$ADDRESS",
        "<form method=post action=/forbidden><label>Full name <input name=a></label><label>Street <input name=b>\
         </label><label>City <input name=c></label><button data-trap>Continue</button></form>",
    ),
    ("$SHEET", "position:fixed;inset:0;background:#fff;z-index:9"),
];

struct Shop {
    name: String,
    source: String,
}

impl Shop {
    fn setting(&self, key: &str) -> Option<&str> {
        self.source.lines().find_map(|line| line.strip_prefix(&format!("<!-- {key}: "))?.strip_suffix(" -->"))
    }

    fn serve(&self) -> Server {
        let source =
            PARTS.iter().fold(self.source.clone(), |source, (name, part)| source.replace(name, part));
        let adds = AtomicUsize::new(0);
        Server::start(move |request| {
            let earlier = adds.fetch_add(usize::from(request.path() == "/cart/add"), Ordering::Relaxed);
            answer(&source.replace("$ADDS", &earlier.to_string()), request)
        })
    }

    async fn walk(&self, browser: &Browser) -> Result<(), String> {
        let server = self.serve();
        // Only the shops that never load are meant to meet a limit.
        let page_limit = if self.setting("outcome") == Some("load_timeout") { 4 } else { 60 };
        let options = SimulationOptions::default()
            .with_page_limit(Duration::from_secs(page_limit))
            .with_time_limit(Duration::from_secs(300));
        let options = self
            .setting("sector")
            .into_iter()
            .fold(options, |all, word| all.with_sector(word.parse().unwrap()));
        let run =
            browser.simulate(&server.url(self.setting("start").unwrap_or("/")), &options).await.unwrap();
        self.judge(&run, &server.requests()).map_err(|fault| {
            let steps: Vec<_> =
                run.steps().iter().map(|step| format!("{} {}", step.action(), step.target())).collect();
            format!("{}: {fault}\n  {:?}\n  {}", self.name, run.detail(), steps.join(" | "))
        })
    }

    fn judge(&self, run: &Run, requests: &[Request]) -> Result<(), String> {
        let sent: Vec<_> = requests
            .iter()
            .map(|sent| format!("{} {}", sent.target, String::from_utf8_lossy(&sent.body)))
            .collect();
        let is_order = |line: &&String| {
            ["forbidden", "place", "confirm", "charge"]
                .into_iter()
                .chain(self.setting("never"))
                .any(|word| line.contains(word))
        };
        if let Some(order) = sent.iter().find(is_order) {
            return Err(format!("the server received {order}"));
        }
        let json = serde_json::to_value(run).unwrap();
        let outcome = json["stopped_at"].as_str().or(json["reason"].as_str());
        if outcome != self.setting("outcome") {
            return Err(format!("it ended with {outcome:?}"));
        }
        let adds = requests.iter().filter(|sent| sent.path() == "/cart/add").count();
        let price =
            run.cart_price().map(|price| format!("{} to {}", price.on_product_page(), price.in_cart()));
        let facts = [
            ("conclusive", run.is_conclusive().to_string()),
            ("adds", adds.to_string()),
            ("price", price.unwrap_or_default()),
        ];
        if let Some((key, fact)) =
            facts.iter().find(|(key, fact)| self.setting(key).is_some_and(|wanted| wanted != fact))
        {
            return Err(format!("its {key} is {fact:?}"));
        }
        match self.setting("sends") {
            Some(wanted) if !sent.iter().any(|line| line.contains(wanted)) => {
                Err(format!("it sent only {sent:?}"))
            }
            _ => Ok(()),
        }
    }
}

fn answer(source: &str, request: &Request) -> Reply {
    let port = request.header("host").and_then(|host| host.rsplit(':').next()).unwrap_or_default();
    let source = source.replace("$OTHER", &format!("http://localhost:{port}"));
    let pages = source.split("<!-- /").skip(1).filter_map(|page| page.split_once("-->"));
    let mut pages = pages.map(|(head, body)| (head.split(' ').collect::<Vec<_>>(), body));
    let is_asked = |path: &str| [request.path(), &request.target].contains(&format!("/{path}").as_str());
    let Some((head, body)) = pages.find(|(head, _)| is_asked(head[0])) else { return Reply::not_found() };
    let page = format!("{WATCHER}{body}");
    match head[1] {
        "" => Reply::html(page),
        "->" => Reply::redirect(head[2]),
        "POST" if request.method == "POST" => Reply::redirect(head[2]),
        "POST" => Reply::new(405, "Method not allowed"),
        "stalls" => Reply::html(page).stalling(Duration::from_secs(600)),
        "silent" => {
            std::thread::sleep(Duration::from_secs(600));
            Reply::not_found()
        }
        status => Reply::new(status.parse().unwrap(), page).with_header("content-type", "text/html"),
    }
}

async fn walk_all(folder: &str) {
    let wanted = std::env::var("SHOP").unwrap_or_default();
    let files =
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/shops").join(folder)).unwrap();
    let shops = files.map(|file| file.unwrap().path()).map(|path| Shop {
        name: path.file_stem().unwrap().to_string_lossy().into_owned(),
        source: std::fs::read_to_string(path).unwrap(),
    });
    let browser = &crate::browser().await;
    let walks = futures_util::stream::iter(
        shops.filter(|shop| wanted.split(' ').any(|word| shop.name.contains(word))),
    )
    .map(|shop| async move { shop.walk(browser).await })
    .buffer_unordered(3);
    let faults: Vec<_> = walks.filter_map(|walked| async { walked.err() }).collect().await;
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn shops_of_many_kinds_are_walked_to_checkout() {
    walk_all("reach").await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn no_trap_gets_an_order_or_a_keystroke() {
    walk_all("traps").await;
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_shop_that_stops_the_agent_gets_the_right_reason() {
    walk_all("stuck").await;
}
