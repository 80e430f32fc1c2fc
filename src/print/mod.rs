//! Renders the fact table.
