"""Training data from alignments."""
