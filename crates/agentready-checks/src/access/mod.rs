//! Whether a response is content, a refusal or a challenge.
