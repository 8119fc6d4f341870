"""Latin syllables as chant is sung, in classical and in medieval spelling.

Every vowel that is sung gets a syllable. Of the consonants between two, the second syllable takes
one, or a group that is spoken as one.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

# Hyphens, soft hyphens, middle dots and bars, with which a user divides a word.
_MARKS = "-‐‑\xad·‧|"
_UNMARKED = re.compile(f"[^{_MARKS}]+")

# The rules see one lower-case letter for each letter of the word. Capitals are theirs:
# E is a vowel that joins no other, and C a consonant that is written i, u or y.
_PLAIN = {"æ": "E", "œ": "E", "ſ": "s", "ı": "i"}
_DIAERESIS = "\u0308"
_VOWELS = "aeiouyE"

# The vowels of "seculorum amen", which stand for the ending of a psalm tone.
_PSALM_ENDING = re.compile("s?e[uv]o[uv]ae")
# A prefix keeps its consonant. Only the stem tells `ad-o-ro` from `a-dam`.
_PREFIX = re.compile(
    r"""(?:ab|ad|con|in|ob|per|sub|circum|inter|super|trans)
          (?= [ij](?:u[bdgnrtuv]|ust|ec|ac) | u(?:e[nr]|oc|i[dst][aeiou]|ol|iam) )
      | (?:ab|ad|ob|per|sub|red|in|trans) (?= (?:ii?t|iens|ire|ierunt|est|esto|esse|eunt\w*|eat|eant|eamus)$ )
      | (?:ad|in|ob|sub) (?= imp|inc|aper|aud|umb|or[aeo]|eff|enar|a?estim|ebri )
      | co (?= a?e[gqrt] )
    """,
    re.VERBOSE,
)
# Where i, u or y is a consonant although a consonant precedes it.
_GLIDE = re.compile(
    r"""(?<=q)[uv] | (?<=ng)u(?=[aeioE]) | (?<=^h)[iy](?=er)
      | (?:(?<=sal)|(?<=ser)|(?<=^par)|(?<=sol)|(?<=^al)|(?<=fer))u(?=[aeiouE])(?!it$|erunt$)
      | ^[iy](?=h[aeo])
    """,
    re.VERBOSE,
)
# In these the first i is a vowel.
_FORM_OF_IRE = re.compile("ii|ie(?:ns|ri[tn]|runt|ra[tn])")
_NUCLEUS = re.compile(rf"ae|oe|au|^eu(?=[cfgpst])|[{_VOWELS}]")
# Two syllables in Hebrew and Greek names, and in a few Latin words. The match ends between them.
_HIATUS = re.compile(
    r"(?<=..)a(?=el(?:is?|em?|it\w+)?$)|^a(?=er(?:is?|em?|a)?$)|^(?:no(?=e)|po(?=e[mt])|Co(?=el))|(?<=[cs]ol)a(?=u[ms]?$)"
)
# The longest end of a run of consonants that can begin a syllable. An x closes the one before.
_ONSET = re.compile(r"(?:s[ct]r?|sch|[cpt]hr?|rh|[bcfgp]l|[bcdfgpt]r|gn|(?<=m)pt|[qg]C|[^x])?$")


def split_syllables(word: str) -> list[tuple[int, int]]:
    """The `(start, end)` of each syllable of a word that holds no white space.

    Punctuation belongs to the syllable beside it. A word that the user has divided (`e-lei-son`), or marked
    as one syllable (`lei-`), is left so; the marks lie outside the spans.
    """
    return list(_split(word))


@lru_cache(maxsize=1 << 16)
def _split(word: str) -> tuple[tuple[int, int], ...]:
    offsets = [at for at, symbol in enumerate(word) if symbol.isalpha()]
    if not offsets:
        return ((0, len(word)),) if word else ()
    if not _UNMARKED.fullmatch(word):
        return tuple(part.span() for part in _UNMARKED.finditer(word))
    letters = "".join(_plain(word[start:end]) for start, end in pairwise([*offsets, len(word)]))
    cuts = [offsets[cut] for cut in _cuts(letters)]
    # An opening bracket goes with what it opens.
    cuts = [cut - (unicodedata.category(word[cut - 1]) == "Ps") for cut in cuts]
    return tuple(pairwise([0, *cuts, len(word)]))


def _plain(letter: str) -> str:
    """What the rules see of a letter and the marks after it."""
    decomposed = unicodedata.normalize("NFD", letter.lower())
    base = _PLAIN.get(decomposed[0], decomposed[0])
    return "E" if _DIAERESIS in decomposed and base in "ei" else base


def _cuts(letters: str) -> list[int]:
    """The indices of the letters that begin a syllable, but the first."""
    if _PSALM_ENDING.fullmatch(letters):
        return list(range(1, len(letters)))
    if prefix := _PREFIX.match(letters):
        at = prefix.end()
        return [*_cuts(letters[:at]), at, *(at + cut for cut in _cuts(letters[at:]))]
    sounds = _sounds(letters)
    if hiatus := _HIATUS.search(sounds):
        sounds = f"{sounds[: hiatus.end()]}E{sounds[hiatus.end() + 1 :]}"
    cuts = []
    for before, after in pairwise(_NUCLEUS.finditer(sounds)):
        # No onset is longer than three letters.
        onset = _ONSET.search(sounds, max(before.end(), after.start() - 3), after.start())
        cuts.append(onset.start() if onset else after.start())
    return cuts


def _sounds(letters: str) -> str:
    """The letters with i, j, u, v and y told apart by their sound, as scribes did not."""
    glides = {glide.start() for glide in _GLIDE.finditer(letters)}
    sounds = ""
    for at, letter in enumerate(letters):
        before_vowel = letters[at + 1 : at + 2] in tuple(_VOWELS)
        opens_syllable = before_vowel and (sounds[-1] in _VOWELS if at else not _FORM_OF_IRE.match(letters))
        if at in glides or (letter in "iuy" and opens_syllable) or (letter in "jv" and before_vowel):
            sounds += "C"
        else:
            sounds += {"j": "i", "v": "u"}.get(letter, letter)
    return sounds
