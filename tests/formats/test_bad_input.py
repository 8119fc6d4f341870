import io
import stat
import zipfile

import pytest
from formats.made_up import SAMPLES, aligned, alto, hocr, read

import glyphalign as ga
from glyphalign import files, formats
from glyphalign.formats import archive
from glyphalign.formats.archive import Archive


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        ("nova proferre", "is not ALTO.*no positions"),
        ("<mets/>", "root element is <mets>"),
        ("<alto><Layout><Page/></Layout></alto>", "has no text"),
        (alto()[:900], "broken XML.*line"),
        (hocr()[:900], "broken XML"),
        (alto().replace("noua", "&nouns;"), "broken XML"),
        (alto().replace("<Layout>", "<Layout><?glyphalign-words?>"), "reserved"),
        ("<alto>" + "<a>" * 100_000, "broken XML"),
        (SAMPLES["tsv"].replace("\t100\t", "\tx\t"), "line 3"),
        (SAMPLES["ppocrlabel"][:60], "line 1"),
        (b"\x89PNG\r\n\x1a\n\0\0", "is not ALTO"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_one_line_names_the_file_and_the_cause(content, message):
    with pytest.raises(ga.InputError, match=f"^f1r.xml: .*{message}") as error:
        read(content)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize("reader", [ga.read_page, ga.read_transcript, ga.read_result])
def test_files_that_cannot_be_read(tmp_path, reader):
    with pytest.raises(ga.InputError, match="missing: No such file"):
        reader(tmp_path / "missing")
    with pytest.raises(ga.InputError, match="directory"):
        reader(tmp_path)
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(files.MAX_FILE_BYTES + 1)
    with pytest.raises(ga.InputError, match="larger than the limit"):
        reader(tmp_path / "huge")


@pytest.mark.parametrize(
    "doctype",
    [
        '<!DOCTYPE x [<!ENTITY e SYSTEM "{folder}/text">]>',
        '<!DOCTYPE x SYSTEM "{folder}/dtd">',
        '<!DOCTYPE x [<!ENTITY % p SYSTEM "{folder}/dtd"> %p;]>',
    ],
)
@pytest.mark.parametrize(
    "document",
    [
        "<TEI><text><body>&e;</body></text></TEI>",
        "<PcGts><Page><TextLine><TextEquiv><Unicode>&e;</Unicode></TextEquiv></TextLine></Page></PcGts>",
    ],
)
def test_no_other_file_is_loaded(tmp_path, doctype, document):
    (tmp_path / "text").write_text("elsewhere")
    (tmp_path / "dtd").write_text('<!ENTITY e "elsewhere">')
    with pytest.raises(ga.InputError, match="broken XML"):
        ga.read_transcript("a.xml", (doctype.format(folder=tmp_path.as_uri()) + document).encode())


def test_entities_do_not_expand_without_bound():
    entities = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    with pytest.raises(ga.InputError, match="broken XML"):
        read(alto().replace("<alto", f"<!DOCTYPE alto [{entities}]><alto").replace("noua", "&e12;"))


def test_a_damaged_or_newer_record():
    output = aligned(read(alto())).serialize("alto")
    with pytest.raises(ga.InputError, match="damaged"):
        read(output.replace(b'"word_lengths":[4', b'"word_lengths":[4000000000'))
    with pytest.raises(ga.InputError, match="newer"):
        read(output.replace(b'"version":1', b'"version":2'))


def test_inputs_are_not_written_over(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "f1r.xml", "edition.txt", "f1r.png":
        (tmp_path / name).write_text(alto())
    (tmp_path / "link.xml").symlink_to("f1r.xml")
    result = aligned(ga.read_page("f1r.xml"))
    for name, what in ("link.xml", "an input"), ("edition.txt", "a transcript"), ("f1r.png", "a page image"):
        with pytest.raises(ga.InputError, match=what):
            result.write(tmp_path / name, overwrite_input=name != "link.xml")
        assert (tmp_path / name).read_text() == alto()
    result.write("link.xml", overwrite_input=True)
    assert "posset" in (tmp_path / "f1r.xml").read_text()


@pytest.mark.parametrize(
    ("sample", "name", "expected"),
    [("hocr", "out.xml", "hocr"), ("hocr", "out.JSON", "json"), ("tsv", "out.xml", "alto")],
)
def test_the_default_format(tmp_path, sample, name, expected):
    aligned(read(SAMPLES[sample])).write(tmp_path / "new" / name)
    assert ga.read_page(tmp_path / "new" / name).document.format == expected
    with pytest.raises(ga.InputError, match="choose from alto"):
        formats.suffix("abbyy")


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
