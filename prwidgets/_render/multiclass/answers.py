"""How many rows get an answer, and how good the answers are."""

import numpy as np

from ..._core.counts import Floats, Numbers
from ..._core.messages import counted
from ..._core.metrics.table import find_metric, find_threshold_metric
from ..._core.report import over_classes
from ..._inputs.doubts import misread_classes
from ..._models.multiclass.state import MulticlassState, Share
from ..._stats.answers import answer_intervals
from ..._stats.intervals import Ends
from ..panels.heading import Heading, HeadingPanel
from ..panels.lines import LinesPanel
from ..panels.readouts import Readout, ReadoutsPanel
from ..panels.slider import SliderPanel
from ..positions import Positions
from ..text.caveats import data_caveats
from ..text.words import narrate_shares, part_and_whole_texts


def _shares(state: MulticlassState, thresholds: Floats) -> dict[str, Numbers]:
    answers = state.answers(thresholds)
    return {
        "answered": answers.answered.values,
        "right when it answers": answers.right_when_it_answers.values,
        "accuracy": answers.accuracy.values,
    }


class ClassesHeading(HeadingPanel[MulticlassState]):
    """The name and size of the data."""

    def heading(self, state: MulticlassState) -> Heading:
        data = state.data
        facts = [counted(len(data.actual), "row"), f"{len(data.labels):,} classes"]
        return Heading(data.name, facts, list(filter(None, [misread_classes(data)])))


class AbstentionPanel(SliderPanel[MulticlassState]):
    """The model abstains on a row whose highest score is below this."""

    def lead(self, state: MulticlassState) -> str:
        return "Answer when the top score\N{NO-BREAK SPACE}≥"

    def narrations(self, state: MulticlassState, positions: Positions) -> list[str]:
        return narrate_shares(positions.texts("threshold"), _shares(state, positions["threshold"]))


class AbstentionCurvePanel(LinesPanel[MulticlassState]):
    """What abstaining buys, and what it costs."""

    title = "Answers by threshold"
    control = "threshold"
    x_label = "Threshold"

    def series(self, state: MulticlassState, at: Floats) -> dict[str, Numbers]:
        return _shares(state, at)


class ClassReadoutPanel(ReadoutsPanel[MulticlassState]):
    """The shares of rows that are answered and right, and the macro F1."""

    def readouts(self, state: MulticlassState, positions: Positions) -> list[Readout]:
        thresholds = positions.get("threshold")
        answers = state.answers(thresholds)
        f1 = find_threshold_metric("f1")
        answered, right, accuracy = answer_intervals(state.data, state.or_current(thresholds))

        def of_share(label: str, share: Share, ends: Ends, sentence: str) -> Readout:
            texts = part_and_whole_texts(*share, is_weighted=state.data.weights is not None)
            sentences = list(map(sentence.format, *texts))
            return Readout(label, find_metric("accuracy"), share.values, sentences, ends)

        readouts = []
        if state.data.may_not_answer:
            readouts += [
                of_share("Answered", answers.answered, answered, "{} of {} rows get an answer"),
                of_share(
                    "Right when it answers",
                    answers.right_when_it_answers,
                    right,
                    "{} of {} answers are right",
                ),
            ]
        classes = state.points(thresholds)
        meanings = [
            f"The mean F1 of the classes, leaving out {left_out:,} with no rows and no answers"
            if left_out
            else "The mean F1 of the classes, large or small"
            for left_out in np.isnan(f1(classes)).sum(axis=0).tolist()
        ]
        return [
            *readouts,
            of_share("Accuracy", answers.accuracy, accuracy, "{} of {} rows get the right answer"),
            Readout("Macro F1", f1, over_classes(f1, classes, "macro"), meanings),
        ]

    def notes(self, state: MulticlassState) -> list[str]:
        is_weighted = state.data.weights is not None
        return [
            "Beside each value is its 95% confidence interval",
            *data_caveats(state.data.dropped, is_weighted),
        ]
