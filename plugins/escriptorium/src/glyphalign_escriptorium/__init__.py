"""Align transcripts with a document in eScriptorium, through its REST API or an exported zip."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from glyphalign_escriptorium.document import align_document
    from glyphalign_escriptorium.errors import AccessDenied, ServerError, Unavailable
    from glyphalign_escriptorium.exported import align_export
    from glyphalign_escriptorium.report import PageReport, Report

__all__ = [
    "AccessDenied",
    "PageReport",
    "Report",
    "ServerError",
    "Unavailable",
    "align_document",
    "align_export",
]

if not TYPE_CHECKING:
    # `glyphalign --help` imports this package, and must not wait for httpx and NumPy.
    _MODULES = {
        "align_document": "document",
        "align_export": "exported",
        "PageReport": "report",
        "Report": "report",
    }

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES.get(name, 'errors')}"), name)
