"""How many rows get an answer, and how good the answers are."""

import numpy as np

from ...._core.counts import Floats, Numbers, ratio
from ...._core.intervals import Confidence, proportion_interval
from ...._core.metrics import find_threshold_metric
from ...._core.report import over_classes
from ...._inputs.doubts import misread_classes
from ...._models.multiclass import ClassSnapshot
from ...caveats import data_caveats
from ...numerals import count_texts, plural
from ...words import spoken
from ..figures import Figure, FiguresPanel
from ..heading import Heading, HeadingPanel
from ..lines import LinesPanel
from ..slider import SliderPanel

# Each share's name, and its sentence.
_SHARES = {
    "answered": "{} of {} rows get an answer",
    "right when it answers": "{} of {} answers are right",
    "accuracy": "{} of {} rows get the right answer",
}


def _fractions(state: ClassSnapshot, positions: Floats) -> dict[str, tuple[Numbers, Numbers]]:
    answers = state.sample.tally.answers.points(positions)
    right, given, rows = answers.tp, answers.flagged, answers.total
    return dict(zip(_SHARES, ((given, rows), (right, given), (right, rows)), strict=True))


def _shares(state: ClassSnapshot, positions: Floats) -> dict[str, Numbers]:
    return {name: ratio(*fraction) for name, fraction in _fractions(state, positions).items()}


class ClassesHeading(HeadingPanel[ClassSnapshot]):
    """The name and size of the data."""

    def heading(self, state: ClassSnapshot) -> Heading:
        sample = state.sample
        facts = [plural(len(sample.actual), "row"), f"{len(sample.labels):,} classes"]
        return Heading(sample.name, facts, list(filter(None, [misread_classes(sample)])))


class AbstentionPanel(SliderPanel[ClassSnapshot]):
    """The least top score that gets an answer."""

    def rule(self, state: ClassSnapshot) -> str:
        return "Answer when the top score\N{NO-BREAK SPACE}≥"

    def readings(self, state: ClassSnapshot, positions: Floats) -> list[str]:
        return spoken(state, positions, _shares(state, positions))


class AbstentionCurvePanel(LinesPanel[ClassSnapshot]):
    """What abstaining buys, and what it costs."""

    title = "Answers by threshold"
    x_label = "Threshold"

    def series(self, state: ClassSnapshot, positions: Floats) -> dict[str, Numbers]:
        return _shares(state, positions)


class ClassReadoutPanel(FiguresPanel[ClassSnapshot]):
    """The shares of rows that are answered and right, and the macro F1."""

    def figures(self, state: ClassSnapshot, positions: Floats) -> list[Figure]:
        share, f1 = find_threshold_metric("accuracy"), find_threshold_metric("f1")
        figures = []
        for name, (part, whole) in _fractions(state, positions).items():
            is_counted = state.sample.weights is None
            ends = proportion_interval(part, whole, Confidence()) if is_counted else None
            sentences = list(map(_SHARES[name].format, count_texts(part), count_texts(whole)))
            figures.append(Figure(name.capitalize(), share, ratio(part, whole), sentences, ends))
        macro = over_classes(f1, state.points(positions), "macro")
        sentences = np.full(len(macro), "The mean F1 of the classes, large or small").tolist()
        return [
            *figures[-1 if state.threshold is None else 0 :],
            Figure("Macro F1", f1, macro, sentences),
        ]

    def notes(self, state: ClassSnapshot) -> list[str]:
        is_weighted = state.sample.weights is not None
        intervals = [] if is_weighted else ["Ranges are 95% confidence intervals"]
        return intervals + data_caveats(state.sample.dropped, is_weighted)
