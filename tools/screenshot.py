#!/usr/bin/env python3
"""Draw tftail's first screen for a log, or for a folder's runs compared, as SVG. Needs tmux.

The README's pictures are made by:

    tools/screenshot.py build/tftail examples/keras-crash.log > docs/screenshot.svg
    python3 examples/sweep.py build/sweep
    tools/screenshot.py --rows 32 build/tftail build/sweep > docs/compare.svg

The first log is from a real run of examples/keras_crash.py.
"""

import argparse
import itertools
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path

WIDTH, HEIGHT, MARGIN = 9, 19, 14  # of a cell, and around the screen
FONTS = "ui-monospace,'DejaVu Sans Mono',Menlo,Consolas,monospace"
PAGES = {"dark": ("#dadada", "#16181d"), "light": ("#1c1c1c", "#ffffff")}
NAMED = "#000000 #e06c75 #8fd787 #e5c07b #61afef #c678dd #56b6c2 #a0a0a0".split()
PATIENCE = 20  # seconds

# Lines, blocks and dots are drawn as shapes, since fonts leave gaps between them or lack them.
# Each is a path from the middle of its cell, and a stroke width.
LINES = {
    "─": ("m-4.5 0h9", 1), "━": ("m-4.5 0h9", 3), "╸": ("m-3.5 0h7", 3),
    "│": ("m0-9.5v19", 1), "┃": ("m0-9.5v19", 3), "▎": ("m-3-9.5v19", 2),
    "╭": ("m4.5 0q-4.5 0-4.5 4.5v5", 1), "╮": ("m-4.5 0q4.5 0 4.5 4.5v5", 1),
    "╰": ("m4.5 0q-4.5 0-4.5-4.5v-5", 1), "╯": ("m-4.5 0q4.5 0 4.5-4.5v-5", 1),
    "┤": ("h-4.5m4.5-9.5v19", 1), "┬": ("v9.5m-4.5-9.5h9", 1), "└": ("m4.5 0h-4.5v-9.5", 1),
    "▌": ("m-2.5-9.5v19", 4),
}
BLOCKS = "▁▂▃▄▅▆▇█"
DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]


@dataclass(frozen=True)
class Pen:
    fore: str
    back: str
    bold: bool = False
    reverse: bool = False

    def colors(self) -> tuple[str, str]:
        return (self.back, self.fore) if self.reverse else (self.fore, self.back)


def palette(index: int) -> str:
    if index < 16:
        return NAMED[index % 8]
    if index >= 232:
        return "#" + f"{8 + 10 * (index - 232):02x}" * 3
    levels = [(index - 16) // divisor % 6 for divisor in (36, 6, 1)]
    return "#" + "".join(f"{55 + 40 * level if level else 0:02x}" for level in levels)


def restyle(pen: Pen, plain: Pen, codes: Iterator[int]) -> Pen:
    for code in codes:
        if code == 0:
            pen = plain
        elif code in (1, 22):
            pen = replace(pen, bold=code == 1)
        elif code in (7, 27):
            pen = replace(pen, reverse=code == 7)
        elif 30 <= code < 50:
            if code % 10 == 8:
                _, index = next(codes), next(codes)
                color = palette(index)
            elif code % 10 == 9:
                color = plain.fore if code < 40 else plain.back
            else:
                color = palette(code % 10)
            pen = replace(pen, fore=color) if code < 40 else replace(pen, back=color)
    return pen


def parse(capture: str, plain: Pen) -> list[list[tuple[str, Pen]]]:
    """Rows of characters, each taken to be one column wide."""
    rows, pen = [], plain
    for line in capture.splitlines():
        row = []
        for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if character:
                row.append((character, pen))
            else:
                pen = restyle(pen, plain, (int(code or 0) for code in codes.split(";")))
        rows.append(row)
    return rows


def shape(character: str, x: float, y: float) -> tuple[str, float] | None:
    """The path and stroke width for a character centred on a point, if it is drawn as a shape."""
    if character in LINES:
        return f"M{x} {y}{LINES[character][0]}", LINES[character][1]
    if character in BLOCKS:
        return f"M{x} {y + HEIGHT / 2}v-{HEIGHT * (BLOCKS.index(character) + 1) / 8}", WIDTH
    if "\u2800" <= character <= "\u28ff":
        dots = [dot for bit, dot in enumerate(DOTS) if ord(character) >> bit & 1]
        return "".join(f"M{x - 3.5 + 4.5 * i} {y - 7 + 4.75 * j}h2.5" for i, j in dots), 2.5
    return None


def draw(capture: str, columns: int, page: str) -> str:
    plain = Pen(*PAGES[page])
    rows = parse(capture, plain)
    grounds, texts = [], []
    paths: dict[tuple[str, float], str] = {}
    for number, row in enumerate(rows):
        top = MARGIN + number * HEIGHT
        for pen, group in itertools.groupby(enumerate(row), lambda cell: cell[1][1]):
            cells = [(MARGIN + (column + 0.5) * WIDTH, cell[0]) for column, cell in group]
            fore, back = pen.colors()
            if back != plain.back:
                grounds.append(f'<rect x="{cells[0][0] - WIDTH / 2:g}" y="{top}" '
                               f'width="{len(cells) * WIDTH}" height="{HEIGHT}" fill="{back}"/>')
            bold = ' font-weight="bold"' if pen.bold else ""
            letters = ""
            for x, character in cells:
                drawn = shape(character, x, top + HEIGHT / 2)
                if drawn:
                    paths[fore, drawn[1]] = paths.get((fore, drawn[1]), "") + drawn[0]
                letters += " " if drawn else character
            # Each word is placed by itself, so that columns hold whatever the font's width.
            for word in re.finditer(r"[!-~]+|\S", letters):
                x = cells[word.start()][0] + (len(word[0]) - 1) * WIDTH / 2
                texts.append(f'<text x="{x:g}" y="{top + 14}" fill="{fore}"{bold}>'
                             f"{escape(word[0])}</text>")
    width, height = columns * WIDTH + 2 * MARGIN, len(rows) * HEIGHT + 2 * MARGIN
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'font-family="{FONTS}" font-size="15" text-anchor="middle">',
        f'<rect width="{width}" height="{height}" rx="8" fill="{plain.back}"/>',
        '<g shape-rendering="crispEdges">', *grounds, "</g>",
        *(f'<path fill="none" stroke="{color}" stroke-width="{stroke}" d="{path}"'
          + (' shape-rendering="crispEdges"/>' if stroke == WIDTH else "/>")
          for (color, stroke), path in paths.items()),
        *texts, "</svg>\n"])


def capture_screen(command: list[str], columns: int, rows: int) -> str:
    """The first screen that has an outcome and stays as it is."""
    with tempfile.TemporaryDirectory() as folder:
        tmux = ["tmux", "-u", "-f", os.devnull, "-S", f"{folder}/socket"]
        settings = ["TERM=tmux-256color", "LC_ALL=C.UTF-8", f"XDG_CONFIG_HOME={folder}"]
        subprocess.run([*tmux, "new-session", "-d", "-x", str(columns), "-y", str(rows),
                        "env", "-u", "NO_COLOR", *settings, *command], check=True)
        try:
            deadline = time.monotonic() + PATIENCE
            previous = ""
            while time.monotonic() < deadline:
                screen = subprocess.check_output([*tmux, "capture-pane", "-peN"], encoding="utf-8")
                if screen == previous and re.search(r"✖ failed|✔ ok|○ (no errors|unknown)", screen):
                    return screen
                previous = screen
                time.sleep(0.5)
            sys.exit("screenshot.py: tftail showed no outcome")
        finally:
            subprocess.run([*tmux, "kill-server"], check=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tftail", type=Path)
    parser.add_argument("log", type=Path)
    parser.add_argument("--theme", choices=PAGES, default="dark")
    parser.add_argument("--columns", type=int, default=120)
    parser.add_argument("--rows", type=int, default=38)
    args = parser.parse_args()
    command = [str(args.tftail.resolve()), "--theme", args.theme, args.log.name]
    if args.log.is_dir():
        command.append("--compare")
    os.chdir(args.log.parent)
    screen = capture_screen(command, args.columns, args.rows)
    sys.stdout.write(draw(screen, args.columns, args.theme))


if __name__ == "__main__":
    main()
