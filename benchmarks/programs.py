"""The programs that are installed beside this Python."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path


def command(program: str, *arguments: object) -> list[str]:
    return [str(Path(sys.executable).with_name(program)), *map(str, arguments)]


def run(program: str, *arguments: object, folder: Path | None = None, allowed: int = 0) -> str:
    """What it printed. Any exit status but 0 or the one `allowed` ends the benchmark with its message."""
    done = subprocess.run(command(program, *arguments), cwd=folder, capture_output=True, encoding="utf-8")
    if done.returncode not in (0, allowed):
        sys.exit(f"{program} ended with status {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout
