//! Tests of `simulate`.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use testkit::{Reply, Server};

use crate::{command, run};

const PATIENT: [&str; 3] = ["--loopback-only", "--page-timeout", "60"];

fn shop() -> Server {
    Server::start(|request| match request.path() {
        "/" => {
            Reply::html("<h1>Tea</h1><form method=post action=/cart/add><button>Add to cart</button></form>")
        }
        "/cart/add" => Reply::redirect("/cart"),
        "/cart" => Reply::html("<a href=/checkout>Checkout \u{1b}[2J</a>"),
        "/checkout" => Reply::html("<label>Street <input></label><button>Place order</button>"),
        "/slow" => Reply::html("").stalling(Duration::from_secs(600)),
        _ => Reply::html("<h1>Tea</h1><button disabled>Sold out</button>"),
    })
}

#[test]
fn bad_input_is_named() {
    for (args, cause) in [
        (["ftp://localhost/", "--loopback-only"], "http"),
        (["http://localhost/", "--chrome=/no/such/chrome"], "apt install chromium"),
        (["http://localhost/", "--sector=bakery"], "possible values: store, hotel, service"),
    ] {
        let finished = run(&["simulate", args[0], args[1]]);
        assert!(finished.status == 2 && finished.stderr.contains(cause), "{finished:#?}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_run_gives_its_steps_and_their_pictures() {
    let (shop, folder) = (shop(), tempfile::tempdir().unwrap());
    let flags =
        ["simulate", &shop.url("/"), "--format", "json", "--screenshots", folder.path().to_str().unwrap()];
    let finished = run(&[&flags[..], &PATIENT].concat());
    let report = finished.json();
    assert_eq!((finished.status, report["stopped_at"].as_str()), (0, Some("address_form")), "{report}");
    let steps = report["steps"].as_array().unwrap();
    let actions: Vec<_> = steps.iter().map(|step| &step["action"]).collect();
    assert_eq!(actions, ["start", "add_to_cart", "go_to_checkout"]);
    for step in steps {
        assert!(
            std::fs::read(folder.path().join(step["screenshot"].as_str().unwrap()))
                .unwrap()
                .starts_with(b"\x89PNG")
        );
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_run_that_sticks_exits_1_and_says_why() {
    let shop = shop();
    let finished = run(&[&["simulate", &shop.url("/products/gone")][..], &PATIENT].concat());
    assert_eq!(finished.status, 1, "{finished:#?}");
    assert!(finished.stdout.starts_with("Did not reach checkout: sold out\n"), "{finished:#?}");
    assert!(finished.stdout.contains("Related check: store.add_to_cart"), "{finished:#?}");
}

#[test]
#[ignore = "needs Chromium"]
fn a_report_has_its_date_and_advice_that_fits_and_no_token() {
    let shop = Server::start(|request| match request.path() {
        "/" => Reply::html(
            "<a href=/cart>Cart</a><h1>Tea</h1><button onclick=\"this.after('Added')\">Add to cart</button>",
        ),
        _ => Reply::not_found(),
    });
    let start = shop.url("/?preview_token=0b7f9c55aa");
    let finished = run(&[&["simulate", &start, "--format", "html"][..], &PATIENT].concat());
    assert!(shop.requests()[0].target.contains("0b7f9c55aa") && !finished.stdout.contains("0b7f9c55aa"));
    assert!(finished.stdout.contains("Walked as a store on "), "{finished:#?}");
    assert!(
        finished.stdout.contains("lead to working pages") && !finished.stdout.contains("account"),
        "{finished:#?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Chromium"]
fn no_signal_leaves_a_process_or_a_profile() {
    let wait_until = |condition: &dyn Fn() -> bool| {
        let started = Instant::now();
        while !condition() {
            assert!(started.elapsed() < Duration::from_secs(120));
            std::thread::sleep(Duration::from_millis(50));
        }
    };
    // The last is long enough that Chromium's socket could not go inside it.
    for (signal, prefix) in [("INT", "t"), ("KILL", "t"), ("TERM", &"t".repeat(90))] {
        let (shop, temp) = (shop(), tempfile::Builder::new().prefix(prefix).tempdir().unwrap());
        let mut simulate = command(&[&["simulate", &shop.url("/slow")][..], &PATIENT].concat());
        let mut child = simulate.env("TMPDIR", temp.path()).stdout(Stdio::null()).spawn().unwrap();
        let is_running = || {
            let commands =
                std::fs::read_dir("/proc").unwrap().flatten().map(|process| process.path().join("cmdline"));
            commands
                .flat_map(std::fs::read)
                .any(|line| String::from_utf8_lossy(&line).contains(temp.path().to_str().unwrap()))
        };
        let is_clean = || !is_running() && temp.path().read_dir().unwrap().next().is_none();
        wait_until(&|| !shop.requests().is_empty());
        assert!(is_running());
        Command::new("sh").args(["-c", &format!("kill -s {signal} {}", child.id())]).status().unwrap();
        child.wait().unwrap();
        assert!(signal == "KILL" || is_clean(), "after SIG{signal}");
        wait_until(&is_clean);
    }
}

#[test]
fn a_login_in_the_address_is_refused_and_not_repeated() {
    let server = Server::start(|_| Reply::not_found());
    let refused = run(&["simulate", &server.url("/").replace("//", "//ann:s3cret@")]);
    assert_eq!((refused.status, refused.stdout.as_str()), (2, ""));
    assert!(refused.stderr.contains("password") && !refused.stderr.contains("s3cret"), "{}", refused.stderr);
}
