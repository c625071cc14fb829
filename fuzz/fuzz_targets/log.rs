//! Any bytes are a log or an error, and a log that is given again adds no request.
#![no_main]

use agentready_logs::{Error, Ledger, LogOptions, Products, Tally};

fn add(ledger: &Ledger, log: &[u8], piece: usize) -> Result<(), Error> {
    let mut reader = ledger.reader("log");
    log.chunks(piece).try_for_each(|bytes| reader.push(bytes))?;
    ledger.add(reader.finish()?).map(drop)
}

libfuzzer_sys::fuzz_target!(|log: &[u8]| {
    let mut products = Products::new();
    let _ = products.add_audit_line(&String::from_utf8_lossy(log));
    let ledger = Ledger::new(&LogOptions::default().with_bot_paths().with_products(products));
    if add(&ledger, log, 4096).is_ok() {
        let once = ledger.take();
        let requests = once.report().requests();
        assert!(Tally::from_json(once.to_json()).is_ok() && ledger.add(once).is_ok());
        if !log.windows(16).any(|part| part == b"agentready_tally") {
            assert!(add(&ledger, log, 61).is_ok());
            assert_eq!(ledger.take().report().requests(), requests);
        }
    }
});
