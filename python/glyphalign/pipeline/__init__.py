"""From pages and transcripts to results: one page, and one book. The Rust core does the matching."""
