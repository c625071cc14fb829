//! Any bytes are an archive or an error, and what is read of one can be audited and saved.
#![no_main]

use agentready_catalog::{Audit, read_archive};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let mut audit = Audit::new();
    if read_archive(std::io::Cursor::new(file), |record| audit.add_record(record)).is_ok() {
        let reopened = Audit::from_json(audit.to_json()).expect("a tally opens");
        assert_eq!(reopened.report(), audit.report());
    }
});
