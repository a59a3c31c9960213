"""Shapes and text in the small part of SVG that every slide program reads: attributes only, and no style sheet."""

import re
from collections.abc import Iterable
from functools import cache
from html import escape
from pathlib import Path
from typing import NamedTuple
from unicodedata import east_asian_width

from django.contrib.staticfiles import finders

FONTS = "Arial, Helvetica, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif"
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# A line may break after a space or a Chinese character, but not before the punctuation that closes one.
WORD = re.compile(r"[（“]?(?:[\u2e80-\u9fff]|[^\s\u2e80-\u9fff（“\uff00-\uffef]+|\S)[，。、；：？！）”]*\s*")
LINE = 1.3  # in font sizes


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def inset(self, across: float, down: float = 0) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


@cache
def colour(token: str, hue: str = "") -> str:
    """The light colour of one of the board's tokens, such as "muted", or "hue-soft" within a workload's hue."""
    tokens = Path(str(finders.find("css/tokens.css"))).read_text(encoding="utf-8")
    start = tokens.index(f".hue-{hue} ") if hue else 0
    return str(re.findall(rf"--{token}: var\(--light, (#\w+)\)", tokens[start:])[0])


def width_of(text: str, size: float, bold: bool = False) -> float:
    """A generous guess at a text's width, since the font is the reader's."""
    return sum(map(_letter_width, text)) * size * (1.12 if bold else 1)


@cache
def _letter_width(letter: str) -> float:
    if east_asian_width(letter) in "WF" or letter in "mwMW…→%@":
        return 1
    if letter in " ijlftr.,:;'/-()":
        return 0.35
    return 0.78 if letter.isupper() or letter in "=×+↑↓" else 0.62


def shortened(text: str, width: float, size: float, bold: bool = False) -> str:
    """`text` without as much of its middle as does not fit: names differ most at their ends."""
    if width_of(text, size, bold) <= width:
        return text
    for kept in range(min(len(text) - 1, int(3 * width / size)), 1, -1):
        if width_of(short := f"{text[: kept // 2]}…{text[kept // 2 - kept :]}", size, bold) <= width:
            return short
    return ""


def wrapped(text: str, width: float, size: float, most: int) -> list[str]:
    """`text` as at most `most` lines. The last ends in an ellipsis if some is left out."""
    lines: list[str] = []
    for word in WORD.findall(" ".join(text.split())):
        if lines and width_of((lines[-1] + word).rstrip() + "…", size) <= width:
            lines[-1] += word
        elif len(lines) == most:
            return [*lines[:-1], *(last.rstrip() + "…" for last in lines[-1:])]
        else:
            lines.append(word)
    return lines


class Drawing:
    """An SVG file, drawn from the back to the front."""

    def __init__(self) -> None:
        self._parts: list[str] = []

    def rect(
        self,
        box: Box,
        fill: str,
        stroke: str = "none",
        radius: float = 4,
        weight: float = 1,
        dashed: bool = False,
        opacity: float = 1,
    ) -> None:
        faint = f' fill-opacity="{opacity:g}"' if opacity < 1 else ""
        self._parts.append(
            f'<rect x="{box.x:.1f}" y="{box.y:.1f}" width="{max(box.width, 0):.1f}" height="{max(box.height, 0):.1f}"'
            f' rx="{max(min(radius, box.height / 2), 0):.1f}" fill="{fill}"{faint}{_stroke(stroke, weight, dashed)}/>'
        )

    def cup(self, box: Box, fill: str, stroke: str, weight: float, dashed: bool) -> None:
        """A box that is open at the top."""
        self._parts.append(
            f'<path d="M{box.x:.1f} {box.y:.1f}V{box.bottom:.1f}H{box.right:.1f}V{box.y:.1f}" fill="{fill}"'
            f' stroke-linejoin="round"{_stroke(stroke, weight, dashed)}/>'
        )

    def text(self, text: str, box: Box, size: float, fill: str, bold: bool = False, anchor: str = "start") -> float:
        """Write one line halfway down `box`, made smaller or shorter to fit, and return its width."""
        size = max(min(size, box.width / (width_of(text, 1, bold) or 1) - 0.01), min(size, max(0.75 * size, 9)))
        if text := shortened(text.strip(), box.width, size, bold):
            x = {"start": box.x, "middle": box.x + box.width / 2, "end": box.right}[anchor]
            weight = ' font-weight="bold"' if bold else ""
            self._parts.append(
                f'<text x="{x:.1f}" y="{box.y + box.height / 2 + 0.35 * size:.1f}" font-size="{size:.1f}"'
                f' fill="{fill}" text-anchor="{anchor}"{weight}>{_safe(text)}</text>'
            )
        return width_of(text, size, bold)

    def lines(self, lines: Iterable[str], box: Box, size: float, fill: str) -> float:
        """Write lines down from the top of `box`, and return where they end."""
        y = box.y
        for line in lines:
            self.text(line, Box(box.x, y, box.width, size * LINE), size, fill)
            y += size * LINE
        return y

    def file(self, width: int, height: int, title: str, language: str) -> str:
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
                f' viewBox="0 0 {width} {height}" font-family="{FONTS}" xml:lang="{_safe(language)}" role="img">',
                f"<title>{_safe(title)}</title>",
                f'<rect width="{width}" height="{height}" fill="#fff"/>',
                *self._parts,
                "</svg>\n",
            ]
        )


def _stroke(stroke: str, weight: float, dashed: bool) -> str:
    dashes = ' stroke-dasharray="5 3"' if dashed else ""
    return "" if stroke == "none" else f' stroke="{stroke}" stroke-width="{weight:g}"{dashes}'


def _safe(text: str) -> str:
    return escape(NOT_XML.sub("", text))
