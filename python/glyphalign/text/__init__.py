"""Comparing texts: scripts, edits, scores and the three-row view."""
