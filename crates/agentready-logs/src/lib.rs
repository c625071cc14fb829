//! AI bot traffic and AI referrals from web server access logs.
