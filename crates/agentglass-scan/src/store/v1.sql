CREATE TABLE scans (
    address TEXT PRIMARY KEY,
    request_address TEXT NOT NULL,
    completed_at INTEGER NOT NULL,
    canonical_bytes BLOB NOT NULL,
    notes TEXT NOT NULL, -- a JSON list of strings
    cache_hits_count INTEGER NOT NULL DEFAULT 0,
    agent_cents_saved INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX scans_by_request ON scans (request_address, completed_at);

CREATE TABLE audit_feed (
    sequence INTEGER PRIMARY KEY,
    address TEXT NOT NULL UNIQUE,
    entry TEXT NOT NULL -- JSON, as it is published
) STRICT;

CREATE TABLE patch_recipes (
    id TEXT PRIMARY KEY,
    signature TEXT NOT NULL,
    rule TEXT NOT NULL,
    changes TEXT NOT NULL, -- a JSON list of {element, action, name, value}
    success_count INTEGER NOT NULL DEFAULT 0,
    failure_count INTEGER NOT NULL DEFAULT 0,
    customer_merge_count INTEGER NOT NULL DEFAULT 0,
    customer_reject_count INTEGER NOT NULL DEFAULT 0,
    no_regression_count INTEGER NOT NULL DEFAULT 0,
    regression_count INTEGER NOT NULL DEFAULT 0,
    cross_site_match_count INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX patch_recipes_by_signature ON patch_recipes (signature);

CREATE TABLE recipe_sites (
    recipe TEXT NOT NULL,
    site TEXT NOT NULL,
    PRIMARY KEY (recipe, site)
) STRICT;
