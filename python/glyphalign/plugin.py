"""All that a plugin may import besides the public names. `plugin.pyi` lists it."""

import lazy_loader

# Each name loads when it is first used, since kraken imports its plugins on every call.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__package__, __file__)
