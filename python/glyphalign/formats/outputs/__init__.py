"""The formats that are written but never read back."""
