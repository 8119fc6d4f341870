"""Dividing pages between training and validation."""

from collections import Counter
from collections.abc import Sequence


def validation_pages(characters: Sequence[Counter[str]], share: float) -> set[int]:
    """Which pages, given their characters, to validate on: evenly spread, and never all of them.

    From each run of pages it takes the one that costs training the fewest characters that no other page has.
    """
    count = min(len(characters) - 1, max(1, round(share * len(characters)))) if share else 0
    in_training = Counter(character for page in characters for character in page)
    chosen = set()
    for part in range(count):
        run = range(part * len(characters) // count, (part + 1) * len(characters) // count)
        middle = (run.start + run.stop - 1) / 2
        usual = sorted(characters[page].total() for page in run)[(len(run) - 1) // 2]
        # A nearly empty page costs nothing, but validates nothing either.
        full = [page for page in run if 2 * characters[page].total() >= usual]
        page = min(full, key=lambda n: (sum(in_training[c] == 1 for c in characters[n]), abs(n - middle)))
        in_training.subtract(characters[page].keys())
        chosen.add(page)
    return chosen
