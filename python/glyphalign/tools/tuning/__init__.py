"""Choosing the scores that pages are aligned with."""
