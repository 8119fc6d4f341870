"""Give every word of a transcript its region on the page."""

import lazy_loader

# The names of `__init__.pyi` load one by one, so that the aligner and `--help` do not wait for NumPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
