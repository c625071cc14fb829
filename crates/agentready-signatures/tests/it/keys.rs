use agentready_signatures::{Directory, ErrorKind, SigningKey};

/// The seed of this key is 32 sevens, so it is no secret.
const GOLDEN: &str = include_str!("../golden/key-v1.json");

#[test]
fn a_version_1_key_opens_whole() {
    let key = SigningKey::parse(GOLDEN).unwrap();
    assert_eq!(key, SigningKey::from_seed([7; 32]).with_agent("https://bot.example").unwrap());
    assert_eq!(SigningKey::parse(&key.to_private_json()).unwrap(), key);
    assert_eq!(Directory::parse(&key.directory().to_json()).unwrap(), key.directory());
}

#[test]
fn a_key_from_openssl_is_read() {
    let body = "MC4CAQAwBQYDK2VwBCIEIAcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcHBwcH";
    let pem = format!("-----BEGIN PRIVATE KEY-----\r\n{body}\r\n-----END PRIVATE KEY-----\r\n");
    assert_eq!(SigningKey::parse(&pem).unwrap(), SigningKey::from_seed([7; 32]));
}

#[test]
fn no_message_or_public_form_holds_the_secret() {
    let key = SigningKey::parse(GOLDEN).unwrap();
    let damaged = [GOLDEN.replace('}', ""), GOLDEN.replace("Ed25519", "P-256"), key.directory().to_json()];
    let errors = damaged.map(|text| SigningKey::parse(&text).unwrap_err());
    assert!(errors.iter().all(|error| error.kind() == ErrorKind::InvalidKey));
    let shown = format!("{key:?} {errors:?} {}", key.directory().to_json());
    assert!(!shown.contains("BwcHBwcH") && !shown.contains("7, 7"), "{shown}");
}

#[test]
fn a_directory_keeps_its_ed25519_keys_and_refuses_damage() {
    assert_eq!(Directory::parse(r#"{"keys": [{"kty": "RSA"}]}"#).unwrap().key_ids().len(), 0);
    for text in ["<html>", "{}", r#"{"keys": [{"kty": "OKP", "crv": "Ed25519", "x": "AA"}]}"#] {
        assert_eq!(Directory::parse(text).unwrap_err().kind(), ErrorKind::InvalidDirectory, "{text}");
    }
}
