"""The formats that transcripts are read from."""
