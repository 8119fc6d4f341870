"""Running `glyphalign` and its neighbours, in this process or in one of their own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from glyphalign.cli import main


def invoke(*arguments):
    """Without `color`, click would strip escape sequences that a terminal is sent."""
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, color=True)


def run(*arguments, status=0):
    """What `glyphalign` printed on both streams, if it ended with this status."""
    done = invoke(*arguments)
    assert done.exit_code == status, f"{arguments}\n{done.output}"
    return done.output


def installed(program):
    path = shutil.which(program, path=Path(sys.executable).parent)
    assert path, f"{program} is not installed"
    return path


def run_program(program, *arguments, status=0):
    """Like `run`, for `kraken` or `ketos`: on one thread, and with no message wrapped."""
    environment = os.environ | {"OMP_NUM_THREADS": "1", "COLUMNS": "200"}
    command = [installed(program), *arguments]
    done = subprocess.run(command, capture_output=True, text=True, env=environment, timeout=600)
    printed = done.stdout + done.stderr
    assert done.returncode == status and "Traceback" not in printed, printed
    return printed


def modules_loaded_by(code):
    """In a new Python."""
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()[-1].split())
