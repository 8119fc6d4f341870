import csv
import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glyphalign.syllables import split_syllables


def divided(word):
    return "-".join(word[start:end] for start, end in split_syllables(word))


@pytest.mark.parametrize(
    "expected",
    [
        "Al-le-lu-ia",
        "al-le-lu-ya",
        "Ky-ri-e",
        "e-le-i-son",
        "E-u-o-u-a-e",
        "e-ius",
        "cu-jus",
        "me-i",
        "e-um",
        "Eu-ge",
        "qui-a",
        "san-guis",
        "cae-li",
        "cæ-li",
        "proe-li-um",
        "lau-da",
        "Is-ra-el",
        "Mi-cha-e-lis",
        "No-e",
        "a-ër",
        "Ihe-ru-sa-lem",
        "hie-ru-sa-lem",
        "Io-han-nes",
        "mi-hi",
        "le-ua-ui",
        "sal-ua-tor",
        "iu-ue-nis",
        "flu-ui-us",
        "vo-lu-it",
        "ap-pa-ru-it",
        "fi-li-js",
        "vl-tra",
        "A-gnus",
        "pa-tris",
        "ve-sti-um",
        "res-pi-cit",
        "re-dem-pti-o",
        "sanc-tus",
        "prin-ceps",
        "om-nes",
        "beth-le-em",
        "pro-phe-ta",
        "dix-it",
        "ex-cel-sis",
        "mon-stra",
        "ad-iu-va",
        "ad-o-ra-te",
        "A-dam",
        "in-iu-stus",
        "i-ni-mi-cus",
        "trans-i-ens",
        "co-e-git",
        "Dó-mi-nus,",
        "(glo-ri-a)",
        "tunc",
        "dns",
        "12",
    ],
)
def test_words(expected):
    assert divided(expected.replace("-", "")) == expected


def test_decomposed_accents_stay_with_their_letter():
    assert divided(unicodedata.normalize("NFD", "Dóminúsaër")) == unicodedata.normalize(
        "NFD", "Dó-mi-nú-sa-ër"
    )


@pytest.mark.parametrize("mark", "-·|\xad")
def test_the_users_marks_are_honoured(mark):
    assert split_syllables(f"e{mark}lei{mark}son,") == [(0, 1), (2, 5), (6, 10)]
    assert split_syllables(f"lei{mark}") == [(0, 3)]


@given(
    st.text(
        st.sampled_from("aeiouyjvqgnhstrxæ\u0308İ.[-") | st.characters(exclude_categories=["Z"]), max_size=16
    )
)
def test_spans_are_in_order_and_lose_only_marks(word):
    spans = split_syllables(word)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(start < end for start, end in spans)
    marks = re.compile("[-‐‑\xad·‧|]")
    assert marks.sub("", divided(word)) == marks.sub("", word)


def test_syllables_are_as_many_as_the_melodies_have(shared):
    """Volpiano has `---` between words and `--` between syllables."""
    same = []
    for path in (shared / "chant").glob("*.csv"):
        with path.open(encoding="utf-8") as file:
            for chant in csv.DictReader(file):
                words = chant["fulltext_ms"].replace("|", " ").split()
                tunes = [
                    tune for tune in re.split("---+", chant["volpiano"]) if re.search("[a-sA-S89]", tune)
                ]
                if len(words) == len(tunes) and not re.search(r"[~{#\[]", chant["fulltext_ms"]):
                    counts = (len(tune.strip("-").split("--")) for tune in tunes)
                    same += (len(split_syllables(w)) == count for w, count in zip(words, counts, strict=True))
    assert len(same) > 70_000
    assert sum(same) / len(same) > 0.98
