"""Draws speed ratios as an SVG bar chart, on a logarithmic scale."""

from collections.abc import Sequence
from html import escape
from itertools import cycle
from math import log2
from typing import NamedTuple

WIDTH, LEFT, SPAN, TOP, PITCH = 860, 170, 400, 52, 21
COLOURS = ["#0072b2", "#56b4e9", "#009e73", "#e69f00", "#d55e00", "#cc79a7", "#666666", "#999999"]


class Bar(NamedTuple):
    curve: str
    operation: str
    peer: str
    ratio: float
    with_avx2: float | None = None  # for ellig and its peer, where the bar is for AVX-512


def text(x: float, y: float, content: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{content}</text>'


def draw(bars: Sequence[Bar], subtitle: str) -> str:
    ratios = [1, 2, *(bar.ratio for bar in bars)]
    low, high = log2(min(ratios)), log2(max(ratios))
    colours = dict(zip(dict.fromkeys(bar.curve for bar in bars), cycle(COLOURS)))
    bottom = TOP + PITCH * len(bars)

    def x(ratio: float) -> float:
        return LEFT + SPAN * (log2(ratio) - low) / (high - low)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 26}"'
        ' font-family="sans-serif" font-size="12" fill="#222">',
        '<rect width="100%" height="100%" fill="#fff"/>',
        text(10, 20, "How many times faster ellig is than its peer, per record", 'font-size="15" font-weight="bold"'),
        text(10, 38, escape(subtitle), 'fill="#666"'),
    ]
    for tick in (2**k for k in range(int(high) + 1)):
        parts.append(f'<path d="M{x(tick):.0f} {TOP - 3}V{bottom}" stroke="#ddd"/>')
        parts.append(text(x(tick), bottom + 15, f"{tick}×", 'text-anchor="middle" fill="#666"'))
    for index, bar in enumerate(bars):
        y = TOP + PITCH * index
        start, end = sorted((x(1), x(bar.ratio)))
        verdict = f'<tspan font-weight="bold">{bar.ratio:.1f}×</tspan> <tspan fill="#666">{escape(bar.peer)}</tspan>'
        if bar.with_avx2:
            verdict += f" ({bar.with_avx2:.1f}× with AVX2)"
        parts.append(text(LEFT - 8, y + 12, f"{bar.curve} {bar.operation}", 'text-anchor="end"'))
        parts.append(
            f'<rect x="{start:.0f}" y="{y}" width="{end - start:.0f}" height="15" fill="{colours[bar.curve]}"/>'
        )
        parts.append(text(end + 6, y + 12, verdict))
    return "\n".join([*parts, "</svg>\n"])
