//! How often AI assistants name and cite a brand, and who they name instead.
