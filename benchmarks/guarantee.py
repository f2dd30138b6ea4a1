"""How often a chosen threshold truly misses its target, and at what recall, beside MAPIE."""

import warnings

import numpy as np
from mapie.risk_control import BinaryClassificationController
from scipy.special import expit, logit

from tests.support.populations import Population, chooser, trial

DRAWS = 1000
CONFIDENCE = 0.95
# Rows, positive share, gap between the classes, precision target.
SETTINGS = [
    (1000, 0.1, 3, 0.9),
    (1000, 0.3, 2.5, 0.9),
    (2000, 0.13, 3.5, 0.95),
    (5000, 0.1, 3, 0.95),
    (5000, 0.1, 2.5, 0.9),
    (20000, 0.05, 2.5, 0.9),
]
HARDER = {
    # One of the few thresholds has a true precision just under this target.
    "heavy ties": (Population(0.3, 2.5, grain=0.5), "recall", {"precision": 0.93}),
    "mislabelled top scores": (Population(0.3, 3, mislabelled=0.03), "recall", {"precision": 0.9}),
    "both": (Population(0.3, 3, grain=0.5, mislabelled=0.05), "recall", {"precision": 0.9}),
    "a recall target": (Population(0.1, 2.5), "precision", {"recall": 0.9}),
    "an NPV target": (Population(0.3, 2), "specificity", {"npv": 0.95}),
    "two targets": (Population(0.3, 3), "f1", {"precision": 0.9, "recall": 0.8}),
}


def mapie_chooser(population, target, method):
    """Give MAPIE the true probabilities, which suit its grid from 0 to 0.99 best."""
    offset = logit(population.share) - population.gap**2 / 2

    def predict_proba(scores):
        probability = expit(population.gap * np.ravel(scores) + offset)
        return np.column_stack((1 - probability, probability))

    def choose(labels, scores):
        controller = BinaryClassificationController(
            predict_proba, "precision", target, confidence_level=CONFIDENCE, fwer_method=method
        )
        with warnings.catch_warnings(action="ignore"):
            best = controller.calibrate(scores[:, None], labels.astype(int)).best_predict_param
        return None if best is None else (logit(best) - offset) / population.gap

    return choose


def main():
    print("| Rows, share, d, target | Plain | Guaranteed | MAPIE default | MAPIE fixed sequence |")
    print("|---|---|---|---|---|")
    recalls = []
    for rows, share, gap, target in SETTINGS:
        population, at_least = Population(share, gap), {"precision": target}
        choosers = [
            chooser("recall", at_least=at_least),
            chooser("recall", at_least=at_least, confidence_level=CONFIDENCE),
            mapie_chooser(population, target, "bonferroni_holm"),
            mapie_chooser(population, target, "fixed_sequence"),
        ]
        results = [trial(population, rows, DRAWS, choose, at_least) for choose in choosers]
        recalls.append([recall for _, recall in results])
        cells = " | ".join(f"{misses:.1%}, {recall:.2f}" for misses, recall in results)
        print(f"| {rows:,}, {share}, {gap}, {target} | {cells} |", flush=True)
    print(f"| Mean recall | {' | '.join(f'{mean:.3f}' for mean in np.mean(recalls, axis=0))} |")

    print("\n| 2,000 rows with | Plain | Guaranteed |\n|---|---|---|")
    for name, (population, metric, at_least) in HARDER.items():
        choosers = [
            chooser(metric, at_least=at_least, confidence_level=level)
            for level in (None, CONFIDENCE)
        ]
        results = [trial(population, 2000, 4 * DRAWS, choose, at_least) for choose in choosers]
        print(f"| {name} | {' | '.join(f'{m:.1%}, {r:.2f}' for m, r in results)} |", flush=True)


if __name__ == "__main__":
    main()
