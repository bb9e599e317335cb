"""Fail if an include under src/ points up a layer, reaches inside one, or closes a cycle."""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"

# What each folder may include besides itself. app/ and main.c may include any.
SCANNING = {"base", "rules", "scan"}
FINDINGS = SCANNING | {"index", "errors", "metrics", "facts"}
ANALYSIS = FINDINGS | {"verdict", "analysis"}
MAY_USE: dict[str, set[str]] = {
    "base": set(),
    "recorder": {"base"},
    "records": {"base"},
    "scalars": {"base", "records"},
    "input": {"base", "records", "scalars"},
    "rules": {"base"},
    "scan": SCANNING,
    "index": SCANNING,
    "errors": SCANNING | {"index"},
    "metrics": SCANNING | {"index"},
    "facts": SCANNING | {"index"},
    "verdict": FINDINGS,
    "host": {"base", "rules", "errors", "verdict"},
    "analysis": ANALYSIS,
    "view": ANALYSIS,
    "report": ANALYSIS | {"view", "host"},
    "ui": ANALYSIS | {"view", "host"},
}
PRIVATE = {"analysis/router.h", "view/state.h"}
LIBRARY_USERS = {
    "uv.h": {"app", "input"},
    "curses.h": {"ui"},
    "ncurses.h": {"ui"},
    "pcre2.h": {"rules"},
}


def includes(path: Path) -> list[str]:
    return re.findall(r'^#include ["<](.+)[">]', path.read_text(encoding="utf-8"), re.MULTILINE)


def faults(name: str, included: list[str]) -> Iterator[str]:
    folder = name.split("/")[0] if "/" in name else "app"
    for header in included:
        other = header.split("/")[0]
        if folder not in LIBRARY_USERS.get(header, {folder}):
            yield f"{name}: {folder}/ may not use <{header}>"
        if other == folder or not (SOURCE / header).is_file():
            continue
        if header in PRIVATE or other not in MAY_USE.get(folder, {other}):
            yield f"{name}: may not include {header}"


def main() -> int:
    graph = {str(path.relative_to(SOURCE)): includes(path) for path in SOURCE.rglob("*.[ch]")}
    found = [fault for name, included in sorted(graph.items()) for fault in faults(name, included)]
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        found.append("cycle: " + " <- ".join(error.args[1]))
    for fault in found:
        print(fault, file=sys.stderr)
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
