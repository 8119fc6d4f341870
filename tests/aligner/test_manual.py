import re
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs" / "aligner.md"
EXAMPLES = re.findall(
    r"```python\n(.*?)```\s+```text\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL
)


@pytest.mark.parametrize(("code", "output"), EXAMPLES, ids=["first", "scoring", "results"])
def test_the_examples_print_what_the_manual_says(code, output, capsys):
    exec(code, {})
    assert [line.rstrip() for line in capsys.readouterr().out.splitlines()] == output.splitlines()
