"""The files that kraken's `-I` names."""

import glob
from pathlib import Path

from glyphalign.plugin import natural_key


def expand_batch(pattern: str, suffix: str) -> list[tuple[Path, Path]]:
    """Each input with the output that kraken would give it, but in natural order."""
    found = glob.glob(str(Path(pattern).expanduser()), recursive=True)  # noqa: PTH207 (may be absolute)
    return [
        (path, Path(f"{path.with_suffix('')}{suffix}")) for path in map(Path, sorted(found, key=natural_key))
    ]
