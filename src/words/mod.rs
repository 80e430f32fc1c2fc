//! Drafts the text of a page.
