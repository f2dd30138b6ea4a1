import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import confusion_matrix, f1_score, make_scorer
from sklearn.model_selection import (
    FixedThresholdClassifier,
    GridSearchCV,
    TunedThresholdClassifierCV,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

import prwidgets as prw
from tests.oracle import cells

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
