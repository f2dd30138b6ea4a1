"""How often a 95% interval holds the true value, in data drawn from a known population."""

import numpy as np
from scipy.special import expit, logit

import prwidgets as prw
from tests.support.populations import Population

POPULATION = Population(share=0.2, gap=2)
SIZES = (50, 200, 2000)
DRAWS = 1000
# Name in the table: metric, options of intervals(), prevalence, whether rows have weights.
CASES = {
    "precision, Wilson": ("precision", {}, None, False),
    "recall, Wilson": ("recall", {}, None, False),
    "precision, exact": ("precision", {"method": "exact"}, None, False),
    "ROC AUC": ("roc_auc", {}, None, False),
    "F1": ("f1", {}, None, False),
    "MCC": ("mcc", {}, None, False),
    "cost": ("cost", {}, None, False),
    "precision at a base rate of 2%": ("precision", {}, 0.02, False),
    "average precision": ("average_precision", {}, None, False),
    "Brier score": ("brier", {}, None, False),
    "precision, with weights": ("precision", {}, None, True),
}


def draw(random, rows, prevalence, is_weighted):
    while not 1 < (drawn := POPULATION.draw(random, rows))[0].sum() < rows - 1:
        pass
    labels, scores = drawn
    gap = POPULATION.gap
    probabilities = expit(gap * scores - gap**2 / 2 + logit(POPULATION.share))
    weights = random.uniform(0.2, 3, rows) if is_weighted else None
    ev = prw.Evaluation(labels, probabilities, sample_weight=weights, threshold=0.3)
    ev.prevalence, ev.costs = prevalence, prw.Costs(fp=1, fn=9)
    return ev


def main():
    print(f"| Metric | {' | '.join(f'{size:,} rows' for size in SIZES)} |\n|---|---|---|---|")
    for title, (name, options, prevalence, is_weighted) in CASES.items():
        random = np.random.default_rng(0)
        truth = draw(random, 10_000_000, prevalence, False).metrics(name).item()
        is_slow = is_weighted or name in ("average_precision", "brier")
        shares = []
        for rows in SIZES:
            tables = (
                draw(random, rows, prevalence, is_weighted).intervals(name, **options).dropna()
                for _ in range(DRAWS * 2 // 5 if is_slow else DRAWS)
            )
            ends = np.concatenate([table[["low", "high"]].to_numpy() for table in tables])
            shares.append(np.mean((ends[:, 0] <= truth) & (truth <= ends[:, 1])))
        print(f"| {title} | {' | '.join(f'{share:.1%}' for share in shares)} |", flush=True)


if __name__ == "__main__":
    main()
