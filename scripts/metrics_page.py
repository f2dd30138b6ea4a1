"""Write docs/metrics.md from the package's own table of metrics."""

from pathlib import Path

from prwidgets._core.metrics.table import METRICS
from prwidgets._core.ranking_metrics import RANKING_METRICS
from prwidgets._render.evaluation.readout import SYMBOLS

PATH = Path(__file__).parents[1] / "docs" / "metrics.md"
# A screen fills these in with the user's classes and counts.
WORDS = {
    "positive": "positive",
    "negative": "negative",
    "numerator": "What share",
    "denominator": "the",
}
OPENING = """# Metrics

These are the names that you can pass to `metrics`, `intervals`, `decide` and the views, as in
`ev.metrics(["precision", "fnr"])`. For an F-beta score, write the beta after the `f`, as in `f2` or
`f0.5`. You can also define [a metric of your own](own-metric.md).

TP, FP, FN and TN are the numbers of true positives, false positives, false negatives and true
negatives, and t is the threshold. A metric that is undefined has the value NaN."""
RANKINGS = """## Search results

[A ranking](search.md) has the precision, recall and F scores of its top k, and also these."""


def table(metrics, titles: list[str]) -> str:
    rows = [titles, ["---"] * len(titles)]
    for metric in metrics:
        cells = {
            "Name": f"`{metric.name}`",
            "Other names": ", ".join(f"`{synonym}`" for synonym in metric.synonyms),
            "Formula": metric.formula.format_map(SYMBOLS).replace("|", r"\|"),
            "Meaning": metric.sentence.format_map(WORDS),
            "Undefined when": metric.undefined.format_map(WORDS),
        }
        rows.append([cells[title] for title in titles])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def text() -> str:
    of_counts = table(METRICS, ["Name", "Other names", "Formula", "Meaning", "Undefined when"])
    of_rankings = table(RANKING_METRICS, ["Name", "Other names", "Meaning", "Undefined when"])
    return "\n\n".join([OPENING, of_counts, RANKINGS, of_rankings]) + "\n"


if __name__ == "__main__":
    PATH.write_text(text(), encoding="utf-8")
