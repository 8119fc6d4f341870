"""What is not needed is not imported."""

import pytest
from command_line import modules_loaded_by

HELP = "from glyphalign.cli import main; main(['--help'], standalone_mode=False)"


@pytest.mark.parametrize(
    ("code", "needed", "spared"),
    [
        ("import glyphalign; glyphalign.align('nova', 'noua').cigar", "glyphalign._core", set()),
        (HELP, "glyphalign.cli.commands.align", {"rich"}),
        ("import glyphalign_kraken.command", "click", {"glyphalign._core", "kraken"}),
        ("import glyphalign_escriptorium.command", "click", {"httpx"}),
    ],
    ids=["aligner", "help", "kraken stage", "eScriptorium commands"],
)
def test_nothing_heavy_is_loaded(code, needed, spared):
    loaded = modules_loaded_by(code)
    assert needed in loaded
    assert not loaded & {"numpy", "lxml", "PIL", "shapely", *spared}
