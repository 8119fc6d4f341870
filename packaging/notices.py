"""Print THIRD-PARTY-NOTICES.txt: the crates that a wheel links, and the notices that they ask for."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Crate = dict[str, Any]

# The platforms of the release workflow.
TARGETS = [
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
]
# The licences that we accept, best first, each with a word that is in the name of its file. The text of
# Apache-2.0 is in LICENSE already.
ACCEPTED = {"Apache-2.0": None, "MIT": "MIT", "BSD-2-Clause": "BSD", "Unicode-3.0": "UNICODE"}
# For crates whose package lacks its notices.
SUPPLIED = Path(__file__).parent / "supplied"

PREFACE = """\
glyphalign's extension module is linked with Rust's standard library (Copyright The Rust Project
Contributors; Apache-2.0, its Unicode tables Unicode-3.0) and with the crates below. Where a crate offers a
choice of licences, the one named here is used. The text of Apache-2.0 is in the file LICENSE.
`make notices` writes this file.
"""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked", "--quiet"], encoding="utf-8")


def linked_crates() -> list[Crate]:
    targets = [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", "--workspace", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))
    platforms = [f"--filter-platform={target}" for target in TARGETS]
    crates = json.loads(cargo("metadata", "--format-version=1", *platforms))["packages"]
    foreign = {
        crate["name"]: crate
        for crate in crates
        if crate["source"] and (crate["name"], crate["version"]) in linked
    }
    return [foreign[name] for name in sorted(foreign)]


def chosen_licences(crate: Crate) -> list[str]:
    """One licence from each choice in an expression such as `(MIT OR Apache-2.0) AND Unicode-3.0`."""
    chosen = []
    for choice in (crate["license"] or "").split(" AND "):
        offered = re.split(r" OR |/", choice.strip("()"))
        accepted = [licence for licence in ACCEPTED if licence in offered]
        if not accepted:
            sys.exit(f"{crate['name']}: the licence {crate['license']} is not among those accepted")
        chosen.append(accepted[0])
    return chosen


def notice_files(crate: Crate) -> list[Path]:
    if (supplied := SUPPLIED / f"{crate['name']}.txt").exists():
        return [supplied]
    folder = Path(crate["manifest_path"]).parent
    files = sorted(folder.glob("NOTICE*"))
    for word in filter(None, map(ACCEPTED.get, chosen_licences(crate))):
        found = sorted(folder.glob(f"LICENSE*{word}*")) or sorted(folder.glob("LICENSE"))
        if not found:
            sys.exit(f"{crate['name']} ships no text of its licence: put it in {supplied}")
        files += found
    return files


def main() -> None:
    crates = linked_crates()
    print(PREFACE)
    owners: dict[str, list[str]] = {}
    for crate in crates:
        licences = " AND ".join(chosen_licences(crate))
        print(f"{crate['name']:<24}{licences:<28}{crate['repository'] or ''}".rstrip())
        for file in notice_files(crate):
            owners.setdefault(file.read_text("utf-8").strip(), []).append(crate["name"])
    for text, names in owners.items():
        print(f"\n\n===== {', '.join(names)} =====\n\n{text}")


if __name__ == "__main__":
    main()
