//! The address policy as a pure function: nothing here is resolved or requested.

use agentready_checks::{AddressPolicy, ErrorKind};

#[test]
fn no_spelling_of_a_private_address_is_allowed() {
    let policy = AddressPolicy::new("http://127.0.0.1:8000").unwrap();
    let hosts = "127.0.0.1 127.0.0.1:8001 localhost:8000 LOCALHOST. shop.localhost 2130706433 0x7f.1 0177.0.0.1 0.0.0.0 \
        10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255 [::1] [::] \
        [::ffff:10.0.0.1] [64:ff9b::a00:1] [2002:a00:1::] [fc00::1] [fe80::1] [ff02::1] intranet printer.local \
        db.internal shop.example@10.0.0.1";
    for host in hosts.split(' ') {
        assert!(!policy.allows(&format!("http://{host}/")), "{host}");
    }
    for url in [
        "https://127.0.0.1:8000/",
        "file:///etc/hosts",
        "ftp://shop.example/",
        "blob:http://127.0.0.1:8000/a",
        "",
    ] {
        assert!(!policy.allows(url) && !policy.is_named(url), "{url}");
    }
}

#[test]
fn the_named_origin_and_public_hosts_are_allowed() {
    let policy = AddressPolicy::new("127.0.0.1:8000/shop").unwrap();
    for url in
        ["http://127.0.0.1:8000/cart", "https://shop.example", "http://172.32.0.1:81", "http://[2a00::1]/"]
    {
        assert!(policy.allows(url), "{url}");
    }
}

#[test]
fn an_address_is_read_as_people_type_it() {
    for (typed, expected) in [
        (" Shop.Example ", "https://shop.example/"),
        ("shop.example:8443/a?next=http://b#top", "https://shop.example:8443/a?next=http://b"),
        ("HTTP://team:secret@shop.example", "http://shop.example/"),
        ("thé.example", "https://xn--th-cja.example/"),
    ] {
        assert_eq!(AddressPolicy::new(typed).unwrap().url(), expected);
    }
    for typed in
        ["", "ftp://team:secret@shop.example", "/cart", "two words", "https://", "mailto:tea@shop.example"]
    {
        let error = AddressPolicy::new(typed).unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidUrl && !error.to_string().contains("secret"), "{typed}");
    }
}
