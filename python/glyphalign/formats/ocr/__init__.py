"""The formats that pages are read from. Most can also take a result."""
