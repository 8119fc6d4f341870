import json
import pickle
import unicodedata

import pytest
from command_line import run
from example import EXAMPLES
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from tools.sheets import SENTENCES, alto, box_of, misread_corpus

import glyphalign as ga


@pytest.fixture(scope="module")
def model():
    return ga.learn(misread_corpus())


@pytest.fixture
def folder(folder, model):
    model.write("model.json")
    return folder


def test_learns_confusions_of_several_letters(model):
    commonest = [(truth, ocr) for truth, ocr, _, _ in model.confusions[:5]]
    assert ("m", "rn") in commonest
    assert ("i", "l") in commonest


@pytest.mark.parametrize(
    ("ocr", "expected"),
    [
        ("the rnodern cornrnlttee wlll rneet", "the modern committee will meet"),
        ("Congress 15 in recess", "Congress is in recess"),
        ("and count 15 horses", "and count 15 horses"),
        ("we burn the let ters", "we burn the letters"),
        ("the members ofthe committee", "the members of the committee"),
        ("the letters in 1933 and", "the letters in 1933 and"),
        ("the farrners", "the farmers"),  # a word that the lexicon lacks
        ("Zanzibar, 42!", "Zanzibar, 42!"),
        ("\t the  rnarket\r\n\r\nhorne \f", "\t the  market\r\n\r\nhome \f"),
        ("", ""),
    ],
)
def test_corrects(model, ocr, expected):
    assert model.correct(ocr) == expected


def test_leaves_right_text_alone(model):
    assert model.suspects("\n".join(SENTENCES)) == []


def test_says_why_words_are_suspect(model):
    found = model.suspects("xQ7z* the zebra rnarket. Congress 15 in recess")
    assert [(x.ocr, x.reason, x.correction) for x in found] == [
        ("xQ7z*", "garbage", None),
        ("zebra", "unknown", None),
        ("rnarket.", "unknown", "market."),
        ("15", "context", "is"),
    ]


def test_higher_odds_change_less(model):
    assert model.correct("Congress 15 in recess", odds=1e12) == "Congress 15 in recess"
    with pytest.raises(ga.InputError, match="odds"):
        model.correct("x", odds=float("nan"))


def test_decomposed_text_stays_decomposed():
    model = ga.learn([("même été à la mer", "rnême été à la rner")] * 30)
    decomposed = unicodedata.normalize("NFD", "été à la rner rnême")
    assert model.correct(decomposed) == unicodedata.normalize("NFD", "été à la mer même")


def test_corrects_han_characters_by_their_neighbours():
    model = ga.learn(
        [("天地玄黃宇宙洪荒", "天地玄黃字宙洪荒"), ("始制文字乃服衣裳", "始制文字乃服衣裳")] * 40
    )
    assert model.correct("玄黃字宙\n文字乃服") == "玄黃宇宙\n文字乃服"


@given(
    st.text(st.sampled_from("rnmil 15.\n\r\u0301\u2000é漢か\u3099\u1100\u1161"), max_size=40)
    | st.text(max_size=40)
)
def test_suspects_are_ordered_spans_of_any_text(model, text):
    done = 0
    for suspect in model.suspects(text):
        assert done <= suspect.start < suspect.end
        assert text[suspect.start : suspect.end] == suspect.ocr
        done = suspect.end


def test_unrelated_pairs_teach_no_confusions():
    unrelated = (SENTENCES[0], "quick brown foxes jump over lazy dogs by day")
    with pytest.raises(ga.InputError, match="resembles"):
        ga.learn([unrelated])
    with pytest.warns(ga.GlyphalignWarning, match="1 of 2"):
        model = ga.learn([unrelated, ("the modern age", "the rnodern age")])
    assert all("m" in truth for truth, ocr, _, _ in model.confusions if truth != ocr)


def test_a_model_survives_its_file_and_other_processes(folder, model):
    assert ga.read_model("model.json") == model == pickle.loads(pickle.dumps(model))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "version 2"),
        ({"format": "glyphalign"}, "not a file from `glyphalign learn`"),
        ({"words": {"word": ["a"], "count": [-1]}}, "out of range"),
        ({"words": {"word": [1], "count": [1]}}, "no list of texts"),
        ({"words": {"word": ["a"], "count": []}}, "differ in length"),
        ({"pairs": None}, "damaged"),
    ],
)
def test_damaged_models_are_refused(folder, change, message):
    (folder / "bad.json").write_text(json.dumps(json.loads((folder / "model.json").read_text()) | change))
    with pytest.raises(ga.InputError, match=message):
        ga.read_model("bad.json")


def test_learns_and_corrects_folders(folder):
    for side, name in enumerate(("truth/{}.gt.txt", "ocr/{}.txt")):
        (folder / name).parent.mkdir()
        for number, pair in enumerate(misread_corpus()):
            (folder / name.format(number)).write_text(pair[side])
    (folder / "words.txt").write_text("mermaid\nzebra\n")
    assert "'rn' for 'm'" in run(
        "learn", "--truth", "truth", "--ocr", "ocr", "--text", "words.txt", "-o", "m"
    )
    assert ga.read_model("m").correct("rnerrnald") == "mermaid"
    run("correct", "ocr", "--model", "m", "-o", "out", "--report", "report.json")
    assert ga.evaluate("truth", "ocr").text.wer > 0.15
    assert ga.evaluate("truth", "out").text.wer < 0.01
    listed = json.loads((folder / "report.json").read_text())["files"][0]
    first = listed["suspects"][0]
    assert (folder / listed["source"]).read_text()[first["start"] : first["end"]] == first["ocr"]


def test_lexicons_from_several_kinds_of_file(tmp_path):
    ga.learn([("red wine", "red wlne")]).write(tmp_path / "model.json")
    (tmp_path / "list.txt").write_text("wine\nhouse\n")
    lexicon = ga.read_lexicon([tmp_path / "model.json", tmp_path / "list.txt"])
    assert dict(lexicon.words) == {"red": 1, "wine": 2, "house": 1}
    assert lexicon.pairs == [("red", "wine", 1)]


def test_text_keeps_its_mark_and_line_ends(folder):
    (folder / "in.txt").write_bytes(b"\xef\xbb\xbfthe rnarket\r\nhorne\r\n")
    run("correct", "in.txt", "--model", "model.json", "-o", "out.txt")
    assert (folder / "out.txt").read_bytes() == b"\xef\xbb\xbfthe market\r\nhome\r\n"


def test_never_writes_over_an_input_and_goes_on_after_a_bad_one(folder):
    (folder / "a.txt").write_text("the rnarket")
    (folder / "b.txt").write_bytes(b"caf\xe9")
    for output in ("a.txt", "./", "model.json"):
        assert "is an input" in run("correct", "a.txt", "--model", "model.json", "-o", output, status=2)
    assert "is an input" in run("learn", "--truth", "a.txt", "--ocr", "a.txt", "-o", "a.txt", status=2)
    assert "b.txt: line 1" in run("correct", "b.txt", "a.txt", "--model", "model.json", "-o", "out", status=1)
    assert (folder / "a.txt").read_text() == "the rnarket"
    assert [path.read_text() for path in (folder / "out").iterdir()] == ["the market"]


@pytest.mark.parametrize("format", ["alto", "page", "hocr", "json"])
def test_pages_keep_their_geometry_and_their_reading(folder, format):
    lines = ["the rnernbers ofthe committee", "it is a warm morning", "we burn the let ters"]
    (folder / "in.xml").write_bytes(alto(*lines))
    run("correct", "in.xml", "--model", "model.json", "-o", "out", "--format", format)
    (page,) = ga.read_shown("out")
    assert [line.text for line in page.lines] == [
        "the members of the committee",
        "it is a warm morning",
        "we burn the letters",
    ]
    boxes = [[word.box for word in line.words()] for line in page.lines]
    assert boxes[0][1:4] == [box_of(0, 4, 13), box_of(0, 14, 16), box_of(0, 16, 19)]
    assert boxes[2][-1] == box_of(2, 12, 20)
    assert [line.text for line in ga.read_page("out").lines] == lines


@pytest.mark.parametrize("format", ["hocr", "csv", "json"])
def test_the_name_of_the_output_tells_its_format(folder, format):
    (folder / "in.xml").write_bytes(alto("the rnodern committee"))
    call = "correct", "in.xml", "--model", "model.json", "-o"
    run(*call, f"told.{format}")
    run(*call, "asked", "--format", format)
    told = (folder / f"told.{format}").read_bytes()
    assert told == (folder / "asked").read_bytes()
    assert b"modern" in told and b"<alto" not in told
    run(*call, f"overruled.{format}", "--format", "page")
    assert b"<PcGts" in (folder / f"overruled.{format}").read_bytes()


def test_lines_without_word_positions_get_none(folder):
    (folder / "in.xml").write_bytes(alto("the rnodern committee", words=False))
    run("correct", "in.xml", "--model", "model.json", "-o", "out.xml")
    (string,) = etree.parse("out.xml").iter("{*}String")
    assert string.get("CONTENT") == "the modern committee"


def test_words_keep_their_polygons(tmp_path):
    page = ga.read_page(EXAMPLES / "ocr.xml")
    ocr = "\n".join(line.text for line in page.lines)
    result = ga.correct_pages([page], ga.learn([(ocr.replace("u", "v"), ocr)] * 5))
    result.write(tmp_path / "out.xml")
    before, after = (etree.parse(path) for path in (EXAMPLES / "ocr.xml", tmp_path / "out.xml"))

    def outlines(tree):
        return [word.find("{*}Shape/*").get("POINTS").split() for word in tree.iter("{*}String")]

    assert sum(word.status == "inferred" for word in result.words) > 20
    assert outlines(after) == outlines(before)


def test_confusions_become_substitution_scores(model):
    scoring = model.scoring(ga.Scoring(10, -10, substitutions={("x", "y"): 3}))
    assert -10 < scoring.substitutions["i", "l"] < 10
    assert scoring.substitutions["x", "y"] == 3
    assert not any(truth == ocr for truth, ocr in scoring.substitutions)


def test_confusions_let_align_read_through_a_bad_recogniser(folder):
    cipher = str.maketrans("aeimnorst", "469#%0237")
    text = "\n".join(SENTENCES)
    ga.learn([(f"{text} {text}", f"{text} {text.translate(cipher)}")]).write("cipher.json")
    (folder / "in.xml").write_bytes(alto(SENTENCES[0].translate(cipher), SENTENCES[3].translate(cipher)))
    (folder / "text.txt").write_text(text)
    call = ["align", "in.xml", "-t", "text.txt", "--no-image", "-o", "out.json"]
    run(*call, status=3)
    run(*call, "--confusions", "cipher.json")
    placed = [word.text for word in ga.read_result("out.json").words if word.regions]
    assert placed == f"{SENTENCES[0]} {SENTENCES[3]}".split()


def test_tesseract_documents(shared):
    paths = sorted((shared / "texts/tesseract-pairs/ocr").iterdir())
    pairs = [((p.parents[1] / "truth" / p.name).read_text("utf-8"), p.read_text("utf-8")) for p in paths]
    model = ga.learn(pairs[:60])
    after = ga.evaluate_texts((truth, model.correct(ocr)) for truth, ocr in pairs[60:])
    assert after.wer < 0.3 * ga.evaluate_texts(pairs[60:]).wer
