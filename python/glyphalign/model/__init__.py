"""The data that the steps hand on: pages, transcripts and results. It imports nothing above it."""
