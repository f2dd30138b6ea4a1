"""What a panel looks like on paper, as plain values. `_export` draws these as SVG."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .._core.counts import Outcome
from .._core.messages import joined_names
from .charts.chart import Chart, Poses


class Gauge(NamedTuple):
    """A value and its interval, each as a share of the way along a track. NaN is undefined."""

    value: float
    low: float = math.nan
    high: float = math.nan
    # Where 0 is, on a track that starts below it.
    zero: float = math.nan


@dataclass(frozen=True, kw_only=True)
class Picture:
    """Any picture can have small print under it."""

    notes: Sequence[str] = ()

    @property
    def alt_text(self) -> str:
        """What stands in for the picture, for someone who cannot see it."""
        return " ".join(
            f"{text.rstrip('.')}." for text in (*self._statements(), *self.notes) if text
        )

    def _statements(self) -> Sequence[str]:
        return ()


@dataclass(frozen=True, kw_only=True)
class Caption(Picture):
    """Words that stand above the next picture or, as a banner, across the whole sheet."""

    title: str = ""
    is_banner: bool = False


@dataclass(frozen=True, kw_only=True)
class ChartPicture(Picture):
    """A chart with its moving marks in one pose, and the numbers there in words."""

    chart: Chart
    pose: Poses
    narration: str

    def _statements(self) -> Sequence[str]:
        keys = joined_names(key.text for key in self.chart.keys)
        return self.chart.title, self.chart.alt_text, keys, self.narration, self.chart.tag


class TableCell(NamedTuple):
    """A text, perhaps on a colour or above a gauge."""

    text: str
    colour: str | None = None
    opacity: float = 0
    gauge: Gauge | None = None


@dataclass(frozen=True, kw_only=True)
class TablePicture(Picture):
    """Rows of cells, of which the first holds the headings."""

    rows: Sequence[Sequence[TableCell]]
    title: str = ""

    @property
    def has_gauges(self) -> bool:
        return any(cell.gauge is not None for row in self.rows for cell in row)

    def _statements(self) -> Sequence[str]:
        (_, *headings), *rows = ([cell.text for cell in row] for row in self.rows)
        lines = [
            f"{name}: {', '.join(map('{} {}'.format, headings, texts))}" for name, *texts in rows
        ]
        return self.title, *lines


def text_cells(*texts: str) -> list[TableCell]:
    return [TableCell(text) for text in texts]


class MatrixRow(NamedTuple):
    """One true class. Each cell is an outcome, its count and its caption."""

    title: str
    cells: Sequence[tuple[Outcome, str, str]]
    total: str


@dataclass(frozen=True, kw_only=True)
class MatrixPicture(Picture):
    """A confusion matrix of two classes."""

    column_titles: Sequence[str]
    rows: Sequence[MatrixRow]
    # Of each column, and last of all the rows.
    totals: Sequence[str]


class ReadoutEntry(NamedTuple):
    """A metric's name and value, its gauge if it has ends, and what it means."""

    heading: str
    gauge: Gauge | None
    remarks: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class ReadoutsPicture(Picture):
    """Metrics, one under another."""

    entries: Sequence[ReadoutEntry]


@dataclass(frozen=True, kw_only=True)
class PipsPicture(Picture):
    """Pips inside and outside a boundary. Outlines are SVG path data, in the units of `box`."""

    # Left, top, width and height.
    box: tuple[float, float, float, float]
    boundary: str
    outlines: Mapping[Outcome, Sequence[str]]
    # What the legend says of each outcome: its count and its name.
    legend: Mapping[Outcome, str]
    # Pips that are only partly filled, as an x, a y and the radius of the filling.
    part_filled: Sequence[tuple[float, float, float]] = ()
    caption: str = ""
    # What the pips within the boundary are called.
    inside: str = "retrieved"
    # If the pips are painted as lemons and limes: the outlines of the crosses on the mistakes.
    crosses: Sequence[str] | None = None

    def _statements(self) -> Sequence[str]:
        opening = f"Pips, with a boundary around the {self.inside} ones"
        return opening, self.caption, ", ".join(self.legend.values())


@dataclass(frozen=True, kw_only=True)
class DrawnBox:
    """A box in an image. Its kind is an outcome, "found" for a true box that is, or "crowd"."""

    # It tells the box from all others of the model. A true box has the same one, found or not.
    id: str
    kind: str
    # Left, top, width and height, as shares of the image.
    place: tuple[float, float, float, float]
    # The number and the name of its class.
    label: int
    name: str
    # Of the detection on which it depends: its score, and the highest threshold that keeps it.
    score: float | None
    up_to: float | None
    cause: str

    def shows_at(self, threshold: float) -> bool:
        return self.up_to is None or (threshold <= self.up_to) != (self.kind == "fn")


@dataclass(frozen=True, kw_only=True)
class Scene:
    """An image's boxes, on that image or on a blank."""

    # The image's place among the model's.
    image: int
    title: str
    # The image as a data address.
    address: str | None
    # Its width over its height.
    aspect: float
    boxes: Sequence[DrawnBox]
    notes: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class ScenesPicture(Picture):
    """Images with only the boxes that are on show. Their titles give the counts."""

    scenes: Sequence[Scene]

    def _statements(self) -> Sequence[str]:
        return "Images with their boxes", *(scene.title for scene in self.scenes)
