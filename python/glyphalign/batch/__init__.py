"""Whole manuscripts: many OCR files aligned with many transcripts, in parallel and resumably."""
