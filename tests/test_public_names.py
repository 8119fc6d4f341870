"""The public names are all that a typed program needs."""

import dataclasses
import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest
from example import EXAMPLES

import glyphalign as ga

PACKAGES = ["glyphalign", "glyphalign_kraken", "glyphalign_escriptorium"]


def public(package):
    module = import_module(package)
    return [getattr(module, name) for name in module.__all__]


def annotated_parts(thing):
    """A function itself, or a class with its constructor, public methods and properties."""
    yield thing
    for name, member in vars(thing).items() if inspect.isclass(thing) else ():
        if name == "__init__" or not name.startswith("_"):
            function = getattr(member, "fget", None) or getattr(member, "func", None) or member
            if inspect.isfunction(function := getattr(function, "__func__", function)):
                yield function


def classes_in(annotation, names):
    """Ours, also where an alias stands for them."""
    for word in re.findall(r"\w+", str(annotation)):
        if inspect.isclass(found := names.get(word)):
            if found.__module__.startswith("glyphalign"):
                yield found
        elif isinstance(found, str) or hasattr(found, "__args__"):
            yield from classes_in(found, {name: one for name, one in names.items() if name != word})


@pytest.mark.parametrize("package", PACKAGES)
def test_every_type_in_a_public_signature_is_public(package):
    exported = [*public("glyphalign"), *public(package)]
    missing = {
        found.__name__
        for thing in public(package)
        for part in annotated_parts(thing)
        for name, annotation in getattr(part, "__annotations__", {}).items()
        if not name.startswith("_")
        for found in classes_in(annotation, vars(import_module(thing.__module__)))
        if found not in exported
    }
    assert not missing


def test_no_keywords_are_untyped():
    root = Path(__file__).parents[1]
    sources = [*root.glob("python/**/*.py"), *root.glob("plugins/*/src/**/*.py")]
    assert [path.name for path in sources if re.search(r"\*\*\w+: Any", path.read_text("utf-8"))] == []


def test_options_are_passed_whole_or_as_keywords_which_take_precedence():
    assert list(ga.OptionKeywords.__annotations__) == [field.name for field in dataclasses.fields(ga.Options)]
    page, text = ga.read_page(EXAMPLES / "ocr.xml"), ga.read_transcript(EXAMPLES / "transcript.txt")
    options = ga.Options(unit="syllable", use_image=False)
    assert ga.align_page(page, text, options=options) == ga.align_page(
        page, text, unit="syllable", use_image=False
    )
    assert ga.align_pages([page], text, options=options, unit="character").unit == "character"
