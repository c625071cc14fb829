//! Tells what kind of failure an error reply reports.

use serde_json::Value;

use super::{items, text};
use crate::{Error, ErrorKind};

pub(super) fn read(status: u16, body: &Value) -> Option<Error> {
    // Gemini's compatible endpoint wraps its errors in an array.
    let body = body.get(0).unwrap_or(body);
    let error = &body["error"];
    let succeeded = (200..300).contains(&status);
    if succeeded && error.as_object().is_none_or(|fields| fields.is_empty()) && text(error).is_empty() {
        return None;
    }
    let code = [&error["code"], &error["type"], &error["status"]].into_iter().find_map(Value::as_str);
    let words =
        [&error["message"], error, &body["message"], &body["detail"]].into_iter().find_map(Value::as_str);
    let message = format!(
        "HTTP {status}{}: {}",
        code.map(|code| format!(" ({code})")).unwrap_or_default(),
        words.unwrap_or("the reply gives no reason")
    );
    Some(Error::new(kind(status, error), message))
}

fn kind(status: u16, error: &Value) -> ErrorKind {
    let is = |name: &str| error["code"] == name || error["type"] == name;
    let details = items(&error["details"]);
    let mut quotas = details.iter().flat_map(|detail| items(&detail["violations"]));
    // Anthropic tells an empty account from other bad requests only in words.
    let has_no_credit =
        is("insufficient_quota") || text(&error["message"]).contains("credit balance is too low");
    if has_no_credit || quotas.any(|quota| text(&quota["quotaId"]).contains("PerDay")) {
        return ErrorKind::QuotaExhausted;
    }
    if details.iter().any(|detail| detail["reason"] == "API_KEY_INVALID") {
        return ErrorKind::Unauthorized;
    }
    match status {
        200..300 => ErrorKind::NoAnswer,
        401 | 403 => ErrorKind::Unauthorized,
        402 => ErrorKind::QuotaExhausted,
        408 => ErrorKind::Timeout,
        429 => ErrorKind::RateLimit,
        500.. => ErrorKind::Unavailable,
        _ => ErrorKind::Rejected,
    }
}
