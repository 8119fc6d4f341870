"""Checks of what `make wheels` leaves in dist/. `make check-wheels` runs them."""

import shutil
import sys

import pytest
from installation import CHECKOUT, Installation


def pytest_addoption(parser):
    parser.addoption("--python", action="append", help="an interpreter to install on; may be repeated")
    parser.addoption("--emulated-python", default=sys.executable, help="the interpreter to run under qemu")


def pytest_generate_tests(metafunc):
    if "python" in metafunc.fixturenames:
        metafunc.parametrize("python", metafunc.config.getoption("python") or [sys.executable])


@pytest.fixture
def new_installation(tmp_path):
    """Make an empty environment outside the checkout, beside a copy of the example."""
    assert CHECKOUT not in tmp_path.parents
    yield lambda python=sys.executable, *venv_options: Installation(tmp_path, python, *venv_options)
    # One with torch takes 6 GB, and pytest would keep it for three runs.
    shutil.rmtree(tmp_path / "environment", ignore_errors=True)
