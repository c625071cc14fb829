//! Any lines are headers with a verdict, and none of them verifies without the private key.
#![no_main]

use std::sync::LazyLock;
use std::time::UNIX_EPOCH;

use agentready_signatures::{Directory, Keys, Message, SigningKey, Status};

static KEYS: LazyLock<Keys> =
    LazyLock::new(|| Keys::new().with_directory("bot.example", SigningKey::from_seed([7; 32]).directory()));

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = (Directory::parse(text), SigningKey::parse(text));
    let headers = text.lines().filter_map(|line| line.split_once(':'));
    let message = Message::new("GET", "shop.example", "/tea?a=1").with_headers(headers);
    assert_ne!(KEYS.verify(&message, UNIX_EPOCH).status(), Status::Verified);
});
