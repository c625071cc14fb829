//! `access.https`

use crate::rules::Verdict;
use crate::site::Site;

pub(crate) fn check(_site: &Site) -> Verdict {
    Verdict::unverifiable("not_written", "This rule is not written yet.")
}
