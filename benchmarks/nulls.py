"""How often each test of a difference rejects, at 5%, when two models are truly equal."""

import numpy as np

from tests.support.populations import equal_models

ROWS = 400
# Metric, whether rows have weights, and draws.
CASES = [
    ("roc_auc", False, 4000),
    ("recall", False, 4000),
    ("precision", False, 4000),
    ("f1", False, 4000),
    ("average_precision", False, 2000),
    ("f1", True, 2000),
]


def main():
    print("| Metric | Draws | Same rows | Different rows |\n|---|---|---|---|")
    for name, is_weighted, draws in CASES:
        cells = []
        for is_paired in (True, False):
            random = np.random.default_rng(0)
            found = [
                equal_models(random, ROWS, is_paired, is_weighted).difference("a", "b", name)
                for _ in range(draws)
            ]
            rate = np.mean([difference.p_value < 0.05 for difference in found])
            cells.append(f"{rate:.1%}, {found[0].method.split()[1]}")
        title = f"`{name}`{', with weights' * is_weighted}"
        print(f"| {title} | {draws:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
