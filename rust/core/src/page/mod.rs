//! From OCR lines and transcripts to word regions.
