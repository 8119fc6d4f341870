"""Zip files."""

import io
import zipfile

import pytest

import glyphalign as ga
from glyphalign.files import archive
from glyphalign.files.archive import Archive


def zipped(members, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as file:
        for name, data in members.items():
            file.writestr(name, data)
    return content.getvalue()


def test_an_archive_lists_and_reads_its_files(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"pages/": "", "pages\\1.xml": "one", "__MACOSX/._1.xml": "x"}))
    with Archive(tmp_path / "a.zip") as opened:
        assert (opened.names, opened.entry("pages/1.xml").file_size, opened.read("pages/1.xml")) == (
            ["pages/1.xml"],
            3,
            b"one",
        )
        with pytest.raises(ga.InputError, match="xml: larger than the limit"):
            opened.read("pages/1.xml", limit=2)


@pytest.mark.parametrize("name", ["../a.xml", "/a.xml", "b/../../a.xml", "..\\a.xml", "C:a.xml"])
def test_no_member_leads_out_of_an_archive(name):
    with pytest.raises(ga.InputError, match="leads out"):
        Archive("a.zip", zipped({name: "x"}))


def test_an_archive_does_not_expand_without_bound(monkeypatch):
    monkeypatch.setattr(archive, "_HARMLESS_BYTES", 1 << 20)
    content = zipped({"a": bytes(4 << 20)})
    with pytest.raises(ga.InputError, match="would expand"):
        Archive("a.zip", content)
    understated = content.replace((4 << 20).to_bytes(4, "little"), (10).to_bytes(4, "little"))
    with pytest.raises(ga.InputError, match="broken zip"):
        Archive("a.zip", understated).read("a")
    with pytest.raises(ga.InputError, match="deflate"):
        Archive("a.zip", zipped({"a": "x"}, zipfile.ZIP_BZIP2)).read("a")
    with pytest.raises(ga.InputError, match="broken zip"):
        Archive("a.zip", content[:100])
