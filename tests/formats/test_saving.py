"""Where a result is written, in which format, and what is never lost by it."""

import stat

import pytest
from formats.made_up import SAMPLES, alto, read
from formats.results import aligned

import glyphalign as ga
from glyphalign.files import disk as files


def test_inputs_are_not_written_over(folder):
    for name in "f1r.xml", "edition.txt", "f1r.png":
        (folder / name).write_text(alto())
    (folder / "link.xml").symlink_to("f1r.xml")
    result = aligned(ga.read_page("f1r.xml"))
    for name, what in ("link.xml", "an input"), ("edition.txt", "a transcript"), ("f1r.png", "a page image"):
        with pytest.raises(ga.InputError, match=what):
            result.write(folder / name, overwrite_input=name != "link.xml")
        assert (folder / name).read_text() == alto()
    result.write("link.xml", overwrite_input=True)
    assert "posset" in (folder / "f1r.xml").read_text()


@pytest.mark.parametrize(
    ("sample", "name", "expected"),
    [("hocr", "out.xml", "hocr"), ("hocr", "out.JSON", "json"), ("tsv", "out.xml", "alto")],
)
def test_the_default_format(tmp_path, sample, name, expected):
    aligned(read(SAMPLES[sample])).write(tmp_path / "new" / name)
    assert ga.read_page(tmp_path / "new" / name).document.format == expected


def test_a_format_that_is_only_read():
    with pytest.raises(ga.InputError, match="choose from alto"):
        aligned(read(alto())).serialize("abbyy")


def test_a_failed_write_leaves_what_was_there(tmp_path, monkeypatch):
    target = tmp_path / "out"
    target.write_bytes(b"old")
    target.chmod(0o600)
    files.write_atomically(target, b"new")
    assert stat.S_IMODE(target.stat().st_mode) == 0o600

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(type(target), "replace", full_disk)
    with pytest.raises(ga.InputError, match="out: cannot be written: No space"):
        files.write_atomically(target, b"newer")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("out", b"new")]
