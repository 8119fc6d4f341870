"""Give every word of a transcript its region on the page."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from glyphalign._api import *  # noqa: F403
else:
    # The names load on first use, so that `glyphalign --help` and kraken do not wait for NumPy.
    def __getattr__(name: str) -> object:
        api = import_module("glyphalign._api") if name == "__all__" or name[0] != "_" else None
        if api is None or name not in ("__all__", *api.__all__):
            raise AttributeError(f"module 'glyphalign' has no attribute {name!r}")
        globals().update({public: getattr(api, public) for public in api.__all__}, __all__=api.__all__)
        return globals()[name]

    def __dir__() -> list[str]:
        return __getattr__("__all__")
