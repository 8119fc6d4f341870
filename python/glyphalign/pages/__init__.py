"""Aligning pages with transcripts. The work is done in Rust; this turns its answers into a `Result`."""
