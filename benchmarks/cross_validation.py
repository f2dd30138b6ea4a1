"""Whether a guarantee from cross-validation holds after a refit, and its tests are sound."""

import warnings
from functools import partial

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.tree import DecisionTreeClassifier

import prwidgets as prw
from benchmarks.grid import over_cells, print_head, print_row
from benchmarks.timing import best_time
from tests.support.refits import draw, guarantees, p_values_of_equals

DRAWS = 1000
ESTIMATORS = {
    "Logistic regression": LogisticRegression(solver="newton-cholesky"),
    "One tree": DecisionTreeClassifier(min_samples_leaf=5, random_state=0),
    "Boosting, 15 rounds": HistGradientBoostingClassifier(
        max_iter=15, learning_rate=0.3, max_depth=2, max_bins=32
    ),
    "A forest of 10 trees": RandomForestClassifier(10, min_samples_leaf=5, random_state=0),
}


def every_draw(trial):
    warnings.simplefilter("ignore", UserWarning)
    return np.array([trial(seed) for seed in range(DRAWS)], dtype=float)


def print_speed():
    features, labels = draw(np.random.default_rng(0), 2000)
    print_head("Estimator", "cross_val_predict", "from_cv", "Ratio")
    for estimator in (LogisticRegression(), HistGradientBoostingClassifier()):
        arguments = estimator, features, labels
        theirs = best_time(partial(cross_val_predict, *arguments, method="predict_proba"))
        ours = best_time(partial(prw.Evaluation.from_cv, *arguments))
        times = f"{1000 * theirs:.0f} ms", f"{1000 * ours:.0f} ms", f"{ours / theirs:.2f}"
        print_row(type(estimator).__name__, *times)


def print_tests():
    cells = {
        name: {str(n): partial(p_values_of_equals, ESTIMATORS[name], 300, n) for n in (1, 3)}
        for name in list(ESTIMATORS)[:2]
    }
    print_head("Estimator", "Repeats", "ROC AUC", "Accuracy", "F1")
    for name, repeats, p_values in over_cells(every_draw, cells):
        print_row(name, repeats, *(f"{share:.1%}" for share in (p_values < 0.05).mean(axis=0)))


def print_guarantees():
    cells = {
        name: {f"{rows:,}": partial(guarantees, estimator, rows) for rows in (300, 2000)}
        for name, estimator in ESTIMATORS.items()
    }
    print_head("Estimator", "Rows", "Recall: given", "missed", "Precision: given", "missed")
    for name, rows, misses in over_cells(every_draw, cells):
        shares = np.column_stack([(~np.isnan(misses)).mean(axis=0), (misses == 1).mean(axis=0)])
        print_row(name, rows, *(f"{share:.1%}" for share in shares.ravel()))


if __name__ == "__main__":
    print_speed()
    print_guarantees()
    print_tests()
