"""Align transcripts with a document in eScriptorium, through its REST API or an exported zip."""

import lazy_loader

# `glyphalign --help` imports this package, and must not wait for httpx and NumPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
