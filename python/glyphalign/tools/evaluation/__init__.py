"""Measuring OCR and alignments against the truth."""
