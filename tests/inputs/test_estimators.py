"""`from_estimator` starts with the counts of `predict`, or says why it cannot."""

import inspect
import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn.base import OutlierMixin
from sklearn.datasets import load_iris, make_classification
from sklearn.ensemble import IsolationForest, RandomForestClassifier, StackingClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import RFE
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import confusion_matrix, f1_score, make_scorer
from sklearn.model_selection import (
    FixedThresholdClassifier,
    GridSearchCV,
    TunedThresholdClassifierCV,
)
from sklearn.multioutput import MultiOutputClassifier
from sklearn.neighbors import LocalOutlierFactor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.semi_supervised import SelfTrainingClassifier
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import all_estimators

import prwidgets as prw
from tests.support.oracle import cells

X, CODES = make_classification(300, n_features=5, flip_y=0.2, weights=[0.7], random_state=0)
Y = np.array(["ham", "spam"])[CODES]


def fixed(estimator, **options):
    return FixedThresholdClassifier(estimator, **options)


@pytest.mark.parametrize("pos_label", ["spam", "ham"])
@pytest.mark.parametrize(
    "estimator",
    [
        LogisticRegression(),
        LinearSVC(),
        make_pipeline(StandardScaler(), LinearSVC()),
        GridSearchCV(fixed(LogisticRegression()), {"threshold": [0.2, 0.3]}),
        make_pipeline(StandardScaler(), fixed(LogisticRegression(), threshold=0.8)),
        fixed(LogisticRegression(), threshold=0.8, pos_label="ham"),
        fixed(LogisticRegression(), threshold=-1.0, response_method="decision_function"),
        fixed(LinearSVC(), threshold=0.3, pos_label="ham"),
        fixed(LinearSVC()),
        TunedThresholdClassifierCV(LogisticRegression()),
        TunedThresholdClassifierCV(LinearSVC(), scoring=make_scorer(f1_score, pos_label="ham")),
    ],
)
def test_it_starts_where_the_estimator_predicts(estimator, pos_label):
    estimator.fit(X, Y)
    labels = sorted(["ham", "spam"], key=pos_label.__ne__)
    (tp, fn), (fp, tn) = confusion_matrix(Y, estimator.predict(X), labels=labels)
    ev = prw.Evaluation.from_estimator(estimator, X, Y, pos_label=pos_label)
    assert cells(ev) == (tp, fp, fn, tn)


def test_rows_are_rows_of_the_features():
    frame = pd.DataFrame(X, columns=list("abcde"), index=range(1000, 1300))
    model = LogisticRegression().fit(frame, CODES)
    wrong = frame[(model.predict(frame) == 1) & (CODES == 0)]
    ev = prw.Evaluation.from_estimator(model, frame, CODES)
    pd.testing.assert_frame_equal(ev.rows("fp"), wrong)


def test_text_and_sparse_features():
    texts, y = ["win money", "lunch today", "win win", "see you today"], [1, 0, 1, 0]
    model = make_pipeline(CountVectorizer(), LogisticRegression()).fit(texts, y)
    assert prw.Evaluation.from_estimator(model, texts, y).rows("tp")[0].tolist() == texts[::2]
    sparse = prw.Evaluation.from_estimator(model[-1], model[0].transform(texts), y)
    assert sparse.rows("tp").index.tolist() == [0, 2]


def test_anything_with_predict_proba_will_do():
    class Rule:
        def predict_proba(self, rows):
            return [[1 - row[0], row[0]] for row in rows]

    assert cells(prw.Evaluation.from_estimator(Rule(), [[0.9], [0.6]], [1, 0])) == (1, 1, 0, 0)


def test_unsuitable_estimators():
    with pytest.raises(TypeError, match="neither predict_proba"):
        prw.Evaluation.from_estimator(LinearRegression().fit(X, CODES), X, CODES)
    with pytest.raises(ValueError, match="3 classes"):
        prw.Evaluation.from_estimator(LogisticRegression().fit(X, np.arange(300) % 3), X, CODES)
    with pytest.raises(ValueError, match="pos_label='spam'"):
        prw.Evaluation.from_estimator(LogisticRegression().fit(X, Y), X, Y)


def built(kind):
    """Make an estimator with what it cannot do without, small enough to fit at once."""
    parameters = inspect.signature(kind).parameters
    options = {}
    if "estimators" in parameters:
        options["estimators"] = [("line", LogisticRegression()), ("tree", DecisionTreeClassifier())]
    if "estimator" in parameters and not kind.__name__.startswith(("Ada", "Bagging")):
        options["estimator"] = LogisticRegression()
    wanted = {"random_state": 0, "novelty": True, "voting": "soft", "radius": 9, "n_estimators": 10}
    wanted |= {"nu": 0.1, "min_categories": 10}
    return kind(**options, **{name: wanted[name] for name in wanted.keys() & parameters.keys()})


def fitted(estimator, labels):
    with warnings.catch_warnings(action="ignore"):
        return estimator.fit(FEATURES[:150], labels[:150])


FEATURES = np.abs(X).round()
SEVERAL_OUTPUTS = {"ClassifierChain", "MultiOutputClassifier"}
TWO_CLASSES_ONLY = {"FixedThresholdClassifier", "TunedThresholdClassifierCV"}
CLASSIFIERS = {n: kind for n, kind in all_estimators("classifier") if n not in SEVERAL_OUTPUTS}
DETECTORS = {name: kind for name, kind in all_estimators() if issubclass(kind, OutlierMixin)}


def has_scores(estimator):
    return hasattr(estimator, "predict_proba") or hasattr(estimator, "decision_function")


@pytest.mark.filterwarnings("ignore:ROC AUC")
@pytest.mark.parametrize("name", [*CLASSIFIERS, *DETECTORS])
@pytest.mark.filterwarnings("ignore:.*deprecated:FutureWarning")
def test_every_estimator_of_scikit_learn_starts_at_its_own_counts(name):
    y = CODES if name in CLASSIFIERS else 1 - 2 * CODES
    estimator = fitted(built((CLASSIFIERS | DETECTORS)[name]), y)
    for pos_label in set(y):
        expected = prw.Evaluation.from_labels(y, estimator.predict(FEATURES), pos_label=pos_label)
        if name == "NearestCentroid":
            # It predicts by plain distance, but scores by distance in units of each feature.
            with pytest.warns(UserWarning, match="predict disagrees"):
                prw.Evaluation.from_estimator(estimator, FEATURES, y, pos_label=pos_label)
        elif has_scores(estimator):
            ev = prw.Evaluation.from_estimator(estimator, FEATURES, y, pos_label=pos_label)
            assert ev.counts == expected.counts
        else:
            with pytest.raises(TypeError, match=r"from_labels\(y, estimator.predict\(X\)\)"):
                prw.Evaluation.from_estimator(estimator, FEATURES, y)


@pytest.mark.parametrize("name", sorted(CLASSIFIERS.keys() - TWO_CLASSES_ONLY))
def test_every_classifier_of_many_classes_gives_its_own_matrix_or_says_why_not(name, recwarn):
    y = CODES + (X[:, 0] > 1)
    estimator = fitted(built(CLASSIFIERS[name]), y)
    if not has_scores(estimator):
        with pytest.raises(TypeError, match="neither predict_proba"):
            prw.MulticlassEvaluation.from_estimator(estimator, FEATURES, y)
        return
    matrix = prw.MulticlassEvaluation.from_estimator(estimator, FEATURES, y).matrix
    is_same = np.array_equal(matrix, confusion_matrix(y, estimator.predict(FEATURES)))
    assert is_same != any("predict disagrees" in str(warning.message) for warning in recwarn)


def test_outliers_are_flagged_and_other_labels_get_a_fix():
    rows = np.vstack([np.random.default_rng(0).normal(size=(18, 2)), [[30, 30], [-30, 30]]])
    y = np.array([0] * 18 + [1] * 2)
    detector = make_pipeline(StandardScaler(), IsolationForest(contamination=0.1, random_state=0))
    detector.fit(rows)
    with (
        pytest.warns(UserWarning, match="ROC AUC"),
        pytest.raises(ValueError, match=r"where\(numpy.asarray\(y\) == 1, -1, 1\).*pos_label=-1"),
    ):
        prw.Evaluation.from_estimator(detector, rows, y)
    ev = prw.Evaluation.from_estimator(detector, rows, np.where(y == 1, -1, 1), pos_label=-1)
    assert cells(ev) == (2, 0, 0, 18)
    with pytest.warns(UserWarning, match="0 was read as the inliers"):
        assert cells(prw.Evaluation.from_estimator(detector, rows, y, pos_label=0)) == (18, 0, 0, 2)
    with pytest.raises(TypeError, match="novelty=True"):
        prw.Evaluation.from_estimator(LocalOutlierFactor(5).fit(rows), rows, y)


@pytest.mark.parametrize("pos_label", ["spam", "ham"])
@pytest.mark.parametrize(
    "estimator",
    [
        RandomForestClassifier(10, random_state=0),
        StackingClassifier([("a", LinearSVC())], TunedThresholdClassifierCV(LogisticRegression())),
        StackingClassifier([("a", LinearSVC())], fixed(LinearSVC(), threshold=0.4, pos_label=0)),
        SelfTrainingClassifier(fixed(LogisticRegression(), threshold=0.2)),
        RFE(SVC(kernel="linear", decision_function_shape="ovo")),
    ],
    ids=lambda estimator: type(estimator).__name__,
)
def test_ties_and_wrappers_start_where_predict_does(estimator, pos_label):
    fitted(estimator, Y.astype(object))
    ev = prw.Evaluation.from_estimator(estimator, FEATURES, Y, pos_label=pos_label)
    said = prw.Evaluation.from_labels(Y, estimator.predict(FEATURES), pos_label=pos_label)
    assert ev.counts == said.counts


def test_a_predict_that_no_threshold_gives_is_reported():
    class Overruled(LogisticRegression):
        def predict(self, rows):
            return np.where(rows[:, 0] > 1, 1, 0)

    model = Overruled().fit(X, CODES)
    for kind in (prw.Evaluation, prw.MulticlassEvaluation):
        with pytest.warns(UserWarning, match=r"predict disagrees.*from_labels"):
            kind.from_estimator(model, X, CODES)
    assert prw.Evaluation.from_estimator(model, X, CODES, threshold=0.3).threshold == 0.3


def test_scores_of_pairs_are_refused_through_a_wrapper_and_the_fix_works():
    rows, y = load_iris(return_X_y=True)
    model = RFE(SVC(kernel="linear", decision_function_shape="ovo")).fit(rows, y)
    with pytest.raises(ValueError, match="decision_function_shape='ovr'"):
        prw.MulticlassEvaluation.from_estimator(model, rows, y)
    model.set_params(estimator__decision_function_shape="ovr").fit(rows, y)
    ev = prw.MulticlassEvaluation.from_estimator(model, rows, y)
    assert ev.metrics("accuracy").item() == model.score(rows, y)


@pytest.mark.parametrize("kind", [prw.Evaluation, prw.MulticlassEvaluation])
def test_several_outputs_are_refused_and_the_fix_works(kind):
    y = np.column_stack([CODES, 1 - CODES])
    model = MultiOutputClassifier(LogisticRegression()).fit(X, y)
    with pytest.raises(ValueError, match=r"Evaluation\(y\[:, 0\], estimator.predict_proba"):
        kind.from_estimator(model, X, y)
    ev = prw.Evaluation(y[:, 0], model.predict_proba(X)[0])
    assert ev.counts == prw.Evaluation.from_labels(y[:, 0], model.predict(X)[:, 0]).counts


def test_labels_in_other_terms_than_the_estimators_are_refused():
    with pytest.raises(ValueError, match="y holds 1 and 2, but the estimator knows 0 and 1"):
        prw.Evaluation.from_estimator(LogisticRegression().fit(X, CODES), X, 2 - CODES, pos_label=1)
