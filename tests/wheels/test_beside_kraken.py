import sys

import pytest
from example import assert_words_are_on_their_ink
from installation import wheel


@pytest.mark.parametrize("version", ["7.0", "7.1.*"])
def test_the_wheels_change_nothing_of_kraken_and_its_stage_works(new_installation, version):
    user = new_installation()
    # uv links torch's gigabytes from its cache, where pip would unpack them each time.
    uv = sys.executable, "-m", "uv", "pip", "install", f"kraken=={version}", "--python"
    user.run("python", under=uv)
    before = user.packages()

    user.install_wheels(*map(wheel, ["glyphalign", "glyphalign_kraken", "glyphalign_escriptorium"]))
    assert before < user.packages()

    stages = ["segment", "-bl", "ocr", "-m", "model.safetensors", "align", "-t", "transcript.txt"]
    user.run("kraken", "-i", "page.jpg", "page.json", *stages, OMP_NUM_THREADS="1")
    assert_words_are_on_their_ink((user.folder / "page.json").read_bytes())
