"""The geometry of line charts, which templates/leagues/_chart.html draws as SVG."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from league.seasons.queries.progress import Checkpoint, spread

MOST_LINES = 6
"""The stylesheet has this many colours."""

WIDTH, HEIGHT = 480, 290
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 468, 14, 254


class Line(NamedTuple):
    name: str
    values: Sequence[int]
    points: Sequence[tuple[int, int]]


class Tick(NamedTuple):
    at: int
    label: str


class Chart(NamedTuple):
    title: str
    labels: Sequence[str]
    lines: Sequence[Line]
    x_ticks: Sequence[Tick]
    y_ticks: Sequence[Tick]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = _LEFT
    right: int = _RIGHT


def rank_chart(history: Sequence[Checkpoint], names: Mapping[str, str]) -> Chart:
    """A line for each of the named player ids, with first place on top."""
    ranks = {name: [each.ranks[who] for each in history] for who, name in names.items()}
    ticks = _round_numbers(0, max(2, *map(max, ranks.values())))
    return _chart(
        "Rank", [each.label for each in history], ranks, [1, *(t for t in ticks if t > 1)]
    )


def rating_chart(labels: Sequence[str], ratings: Mapping[str, Sequence[int]]) -> Chart:
    least, most = min(map(min, ratings.values())), max(map(max, ratings.values()))
    return _chart("Rating", labels, ratings, _round_numbers(least, max(most, least + 1))[::-1])


def _chart(
    title: str, labels: Sequence[str], series: Mapping[str, Sequence[int]], ticks: Sequence[int]
) -> Chart:
    """Needs at least two labels. `ticks` are the values on the y axis, from top to bottom."""

    def x(index: int) -> int:
        return _LEFT + (_RIGHT - _LEFT) * index // (len(labels) - 1)

    def y(value: int) -> int:
        return _TOP + (_BOTTOM - _TOP) * (value - ticks[0]) // (ticks[-1] - ticks[0])

    # A label far from the middle would run into the one at the end.
    labelled = spread(len(labels), 2 if len(labels) in (4, 6) else 3)
    return Chart(
        title,
        labels,
        [
            Line(name, values, [(x(index), y(value)) for index, value in enumerate(values)])
            for name, values in series.items()
        ],
        [Tick(x(index), labels[index]) for index in labelled],
        [Tick(y(value), str(value)) for value in ticks],
    )


def _round_numbers(least: int, most: int) -> list[int]:
    """A few multiples of 1, 2 or 5 times a power of ten that cover the range."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step: int = next(step for step in steps if most - least <= 6 * step)
    return list(range(least // step * step, most + step, step))
