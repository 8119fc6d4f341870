import json
import shutil

import numpy as np
import pytest
from command_line import run
from example import EXAMPLES
from tools.sheets import alto, example_truth

import glyphalign as ga


@pytest.fixture
def folder(folder):
    for side in ("truth", "ocr"):
        (folder / side).mkdir()
    for name in ("a.xml", "b.xml"):
        (folder / "truth" / name).write_bytes(example_truth())
        shutil.copy(EXAMPLES / "ocr.xml", folder / "ocr" / name)
    return folder


def test_the_default_grid():
    settings = ga.scoring_grid()
    assert len(set(settings)) == 729
    assert ga.page_scoring() in settings


def tuning_of(*rows):
    overlaps = np.array(rows, float)
    return ga.Tuning(ga.scoring_grid()[: len(rows)], overlaps, np.full_like(overlaps, 10))


def test_a_setting_is_chosen_only_if_it_helps_on_pages_left_out():
    steady = tuning_of([5, 5, 5], [6, 6, 6], [9, 1, 1])
    assert steady.held_out().measure(1) == 0.6
    assert steady.scoring == steady.settings[1]
    lucky = tuning_of([5, 5, 5], [9, 4, 4])
    assert lucky.best() == 1
    assert lucky.held_out().overlaps.tolist() == [[5, 5, 5], [5, 4, 4]]
    assert lucky.scoring == lucky.settings[0]


def test_bad_scores_measure_worse_and_threads_change_nothing(folder):
    pages, absurd = ga.read_tuning_pages("truth", "ocr"), ga.Scoring(1, -50, ga.Gap(0, 0))
    tuning = ga.tune(pages, [absurd], threads=1)
    assert tuning.measure(1) < tuning.measure(0)
    assert tuning.measure(0) > 0.4
    assert (ga.tune(pages, [absurd], threads=3).overlaps == tuning.overlaps).all()


def test_align_reads_what_tune_writes(folder):
    narrow = ["--match=5", "--mismatch=-3,-5", "--ocr-open=-6", "--ocr-extend=-1", "--transcript-open=-6"]
    printed = run(
        "tune", "--truth", "truth", "--ocr", "ocr", "-t", EXAMPLES / "transcript.txt", "-o", "s.json", *narrow
    )
    assert "Tried 7 settings" in printed
    assert repr(ga.read_scoring("s.json")) in printed

    def regions(*options):
        run("align", "ocr/a.xml", "-t", EXAMPLES / "transcript.txt", "--no-image", "-o", "out.json", *options)
        return [word.regions for word in ga.read_result("out.json").words]

    ga.write_scoring(ga.page_scoring(), "s.json")
    assert regions("--scoring", "s.json") == regions()
    ga.write_scoring(ga.Scoring(3, -9, ga.Gap(-1, -1)), "s.json")
    assert regions("--scoring", "s.json") != regions()


def test_a_scoring_survives_its_file(tmp_path):
    scoring = ga.Scoring(
        4, -4, skip_ocr=ga.Gap(-4, -1), skip_transcript=ga.Gap(-5, -3), substitutions={("u", "n"): 1}
    )
    ga.write_scoring(scoring, tmp_path / "s.json")
    assert ga.read_scoring(tmp_path / "s.json") == scoring


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"match": -9}, "must score more"),
        ({"match": 1.5}, "damaged"),
        ({"substitution": []}, "no field 'substitution'"),
        ({"skip_ocr": {"open": -3}}, "'extend' is missing"),
        ({"substitutions": [{"transcript": "m", "ocr": "rn", "score": 1}]}, "single characters"),
    ],
)
def test_wrong_scoring_files_are_refused(tmp_path, change, message):
    path = tmp_path / "s.json"
    ga.write_scoring(ga.page_scoring(), path)
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(ga.InputError, match=message):
        ga.read_scoring(path)


def test_refusals(folder):
    def tune(truth, ocr, *more, status=1):
        return run("tune", "--truth", truth, "--ocr", ocr, "-o", "s.json", *more, status=status)

    assert "two or more pages" in tune("truth/a.xml", "ocr/a.xml")
    assert "no setting is valid" in tune("truth", "ocr", "--ocr-open=3")
    assert "is an input" in tune("truth", "ocr", "-o", "truth/b.xml", status=2)
    (folder / "truth/a.xml").write_bytes(alto("one two", words=False))
    assert "no word positions" in tune("truth", "ocr")
    assert not (folder / "s.json").exists()
