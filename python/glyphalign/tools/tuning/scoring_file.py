"""The file that `tune` writes and `align --scoring` reads."""

from glyphalign._core import Scoring
from glyphalign.files.disk import StrPath
from glyphalign.formats.data_files import data_in, encode_data
from glyphalign.formats.source import Source
from glyphalign.storage.outputs import write_output
from glyphalign.text.scores import scoring_of

_FORMAT, _VERSION = "glyphalign-scoring", 1
_GAPS = ("skip_ocr", "skip_transcript")


def write_scoring(scoring: Scoring, path: StrPath) -> None:
    """Write scores as JSON."""
    gaps = {
        name: {"open": getattr(scoring, name).open, "extend": getattr(scoring, name).extend} for name in _GAPS
    }
    substitutions = [{"transcript": a, "ocr": b, "score": n} for (a, b), n in scoring.substitutions.items()]
    fields = {"match": scoring.match, "mismatch": scoring.mismatch, **gaps, "substitutions": substitutions}
    write_output(path, encode_data(_FORMAT, _VERSION, fields, indent=True))


def read_scoring(path: StrPath) -> Scoring:
    """Read scores that `glyphalign tune` wrote, or that were written by hand in its form."""
    with data_in(Source.read(path), _FORMAT, _VERSION, "tune") as data:
        if unknown := data.keys() - {"format", "version", "match", "mismatch", *_GAPS, "substitutions"}:
            raise ValueError(f"there is no field {min(unknown)!r}")
        substitutions = {
            (row["transcript"], row["ocr"]): row["score"] for row in data.get("substitutions", ())
        }
        if not all(isinstance(symbol, str) and len(symbol) == 1 for pair in substitutions for symbol in pair):
            raise ValueError("a substitution is not between two single characters")
        gaps = [data[name][part] for name in _GAPS for part in ("open", "extend")]
        return scoring_of([data["match"], data["mismatch"], *gaps], substitutions)
