"""What users do besides aligning: evaluate, tune, learn and correct, export, find."""
