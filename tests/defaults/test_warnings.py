"""Each warning that the manual lists, on an input for which the result is right."""

import ast
import inspect
import io
import pickle
import re
import warnings
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.ensemble import IsolationForest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import TimeSeriesSplit

import prwidgets as prw
from prwidgets._decisions import search
from tests.support.docs import page
from tests.support.oracle import cells

E, MC, ML = prw.Evaluation, prw.MulticlassEvaluation, prw.MultilabelEvaluation
PACKAGE = Path(prw.__file__).parent
Y, S, COUNTS = np.array([1, 1, 0, 0]), np.array([0.9, 0.4, 0.6, 0.1]), (1, 1, 1, 1)
X = np.array([[3.0], [2], [-2], [-3]])
RANK = np.arange(200)
# The upper half is positive, so a threshold of 0.5 makes no mistake.
MANY = pd.DataFrame({"y": RANK >= 100, "s": RANK / 200, "id": RANK // 2})
PRECISE = {"at_least": {"precision": 0.9}}


def accuracy(*arguments, **options):
    return MC(*arguments, **options).metrics("accuracy").item()


def with_settings(model, **settings):
    for name, value in settings.items():
        setattr(model, name, value)
    return model


def many(rows=MANY, **options):
    return E("y", "s", data=rows, **options)


def checked(model, chosen_on=None, limits=PRECISE):
    return (chosen_on or many(MANY[::2])).decide("recall", **limits).check(model).status


def boxes(places, labels, **more):
    corners = {"x1": places, "y1": 0, "x2": np.add(places, 9), "y2": 9}
    return pd.DataFrame({"image": 0, "label": labels, **corners, **more})


def detector(shift=0, labels="ab", **options):
    places = np.arange(30) * 100
    found = boxes(places + shift, list(labels) * 15, score=0.9)
    return prw.DetectionEvaluation(boxes(places, list("ab") * 15), found, **options)


def in_shares():
    truth = pd.DataFrame([{"image": 0, "label": "a", "x1": 0, "y1": 0, "x2": 0.5, "y2": 0.5}])
    return prw.DetectionEvaluation(truth, truth.assign(score=0.9)).coco_metrics()["AP"]


def two_labels(truth=(["cat"], ["cat"], [], [])):
    return ML(list(truth), {"cat": [0.9, 0.8, 0.3, 0.2], "dog": [0.9, 0.8, 0.7, 0.1]})


def ranking(*arguments, **options):
    return prw.RankingEvaluation(*arguments, **options).metrics("recall").item()


def trec(qrels, run):
    return prw.RankingEvaluation.from_trec(qrels, run).metrics("recall").item()


def half_labelled_sample():
    rows = MANY.assign(half=MANY["y"], w=np.where(MANY["y"], 1, 3))
    rows["y"] = rows["y"].where(RANK % 2 == 0).astype(float)
    return cells(many(rows, sample_weight="w", strata="half", missing="drop"))


class Contrary:
    """Its `predict` is unrelated to its scores."""

    classes_ = (0, 1)

    def predict_proba(self, _):
        return np.column_stack([1 - S, S])

    def predict(self, _):
        return np.array([0, 1, 1, 0])


def inliers():
    points = np.append(np.linspace(-1, 1, 40), [50, -60])[:, None]
    forest = IsolationForest(n_estimators=10, random_state=0).fit(points)
    y = np.where(np.abs(points[:, 0]) < 2, "usual", "odd")
    return E.from_estimator(forest, points, y, pos_label="usual").metrics("roc_auc").item()


def in_time_order():
    y = RANK % 2
    ev = E.from_cv(LogisticRegression(), (y + RANK / 100)[:, None], y, cv=TimeSeriesSplit(3))
    return sum(cells(ev))


def in_duckdb():
    duckdb = pytest.importorskip("duckdb")
    with duckdb.connect() as database:
        database.sql("SET TimeZone = 'America/New_York'")
        night = pd.Timestamp("2026-01-31 22:00", tz="America/New_York")
        rows = database.from_df(pd.DataFrame({"y": Y, "s": S, "at": night}))
        return list(map(str, prw.Comparison.from_periods(many(rows), "at", freq="M")))


def in_an_engine():
    rank = np.arange(5000)
    return many(pl.LazyFrame({"y": rank % 2 == 0, "s": rank / 5000}))


def among_bins():
    # An engine stops at its bins only when it holds millions of rows.
    with mock.patch.object(search, "refine", lambda sweep, *_: (sweep, False)):
        return many(pl.from_pandas(MANY).lazy()).best_threshold("f1")


def moved_whole():
    prw.Comparison.from_groups(ev := E(Y, S), list("abab"))["a"].threshold = 0.7
    return ev.threshold


def renamed_groups():
    groups = prw.Comparison.from_groups(
        E(Y, S), pd.Series(list("abab"), name="sex"), shared_threshold=False
    )
    return groups.decision.predict([0.9], by=pd.Series(["a"], name="gender")).tolist()


def page_without_images(folder):
    prw.to_html(detector(images={}), folder / "page.html", rows=True)
    return "30 true boxes" in (folder / "page.html").read_text(encoding="utf-8")


def small_quiz():
    quiz = prw.exercises.Quiz(E(np.tile(Y, 3), np.tile(S, 3)), student_id="ada")
    question = quiz.compute_metric("recall")
    return question.check(question.evaluation.recall)


def stability(costs=None, **limits):
    ev = with_settings(E([1, 0, 1, 0, 0], [0.9, 0.8, 0.7, 0.2, 0.1]), costs=costs)
    return ev.threshold_stability("cost" if costs else "recall", n_resamples=30, **limits)


EYE = np.eye(3)
ABC = list("abc")
# For each warning: a call, and what it must give.
CASES = {
    "differ only in case or outer spaces. Read": (
        lambda: cells(E(["a", "A ", "b", "b"], S, pos_label="a")),
        COUNTS,
    ),
    "were read as different classes": (lambda: cells(E(list("AAaa"), S, pos_label="A")), COUNTS),
    "with neither": (lambda: cells(E([*Y, None], [*S, None])), COUNTS),
    "read as batches": (lambda: cells(E([[1, 1, 0], [0]], [[0.9, 0.4, 0.6], [0.1]])), COUNTS),
    "where neighbours become one float": (
        lambda: cells(E(Y, [2**60 + 1, 2**60, 5, 0], threshold=10)),
        (2, 0, 0, 2),
    ),
    "too extreme for intervals": (lambda: E(Y, S, sample_weight=[1e80] * 4).recall, 0.5),
    "categories are in the order": (
        lambda: accuracy(pd.Series(pd.Categorical(ABC, list("cba"), ordered=True)), EYE),
        1,
    ),
    "in the order of text": (lambda: accuracy(["1", "10", "2"], EYE), 1),
    "count the classes off": (
        lambda: accuracy([1, 2, 3], pd.DataFrame(EYE, columns=["p0", "p1", "p2"])),
        1,
    ),
    "not what the columns' names say": (
        lambda: accuracy(
            [2, 0, 1], pd.DataFrame(EYE, columns=["p0", "p1", "p2"]), labels=[2, 0, 1]
        ),
        1,
    ),
    "in the order of y_score's": (lambda: accuracy(EYE, pd.DataFrame(EYE, columns=list("cab"))), 1),
    "in the order of y_true's": (lambda: accuracy(pd.DataFrame(EYE, columns=list("cab")), EYE), 1),
    "With the classes in another order": (
        lambda: accuracy(ABC * 10, np.tile(EYE[[1, 2, 0]], (10, 1)), labels=ABC),
        0,
    ),
    "counts as no answer": (
        lambda: MC.from_labels(ABC, ["a", "b", "Sorry."], labels=ABC).metrics("recall").item(),
        2 / 3,
    ),
    "far below chance": (lambda: cells(E([1, 0], [0.1, 0.9])), (0, 1, 1, 0)),
    "A wrong prediction outscores": (
        lambda: E.from_matches(RANK < 100, RANK / 200, n_relevant=100).precision,
        0,
    ),
    "are repeats of": (lambda: cells(many(pd.concat([MANY] * 2))), (200, 0, 0, 200)),
    "score differently from the rest": (
        lambda: many(MANY.assign(y=MANY["y"].where(RANK >= 90)), missing="drop").precision,
        1,
    ),
    "which is unlike the rest": (
        lambda: many(MANY.assign(s=MANY["s"].where(RANK < 170)), missing="drop").precision,
        1,
    ),
    "shared among the rest of their strata": (half_labelled_sample, (100, 0, 0, 300)),
    "Each cluster is one observation": (lambda: cells(E(Y, S, cluster=list("abab"))), COUNTS),
    "was read as the negative class": (
        lambda: cells(E.from_estimator(LogisticRegression().fit(X, Y), X, 2 * Y - 1)),
        (2, 0, 0, 2),
    ),
    "is an outlier detector": (inliers, 1),
    "predict disagrees with its scores": (
        lambda: cells(E.from_estimator(Contrary(), X, Y)),
        COUNTS,
    ),
    "are in no test fold": (in_time_order, 150),
    "which is the connection's": (in_duckdb, ["2026-01"]),
    "qrels judges nothing for": (lambda: trec({"q": {"a": 1}}, {"q": {"a": 2}, "r": {"b": 1}}), 1),
    "So every metric is 0": (lambda: trec({"q": {"d1": 1}}, {"q": {"d2": 2}}), 0),
    "skipped as a comment": (
        lambda: trec(io.StringIO("#query iteration doc grade\nq 0 a 1\n"), {"q": {"a": 2}}),
        1,
    ),
    "its index was read as the queries": (
        lambda: ranking([1, 0, 1], [3, 2, 1], query=[0, 0, 1], n_relevant=pd.Series([2, 4, 0])),
        (1 / 2 + 1 / 4) / 2,
    ),
    "Ties decide this ranking": (lambda: ranking([0, 1], [1, 1], k=1), 0),
    "Relevant rows rank below": (lambda: ranking(RANK < 100, RANK), 0),
    "Few of the surest detections": (lambda: detector(shift=50).counts.fp, 30),
    "on a true box of another class": (lambda: detector(labels="ba").counts.fp, 30),
    "have no detection at all": (
        lambda: (
            prw.DetectionEvaluation(
                boxes([0] * 30, "a").assign(image=range(30)), boxes([0], "a", score=0.9)
            ).counts.fn
        ),
        29,
    ),
    "sizes are in pixels": (in_shares, 1),
    "That cap has changed the result": (
        lambda: detector().coco_metrics(max_detections=12)["AR12"],
        12 / 15,
    ),
    "the average leaves out": (
        lambda: MC.from_labels(ABC, list("abb")).metrics("precision").item(),
        (1 + 1 / 2) / 2,
    ),
    "is a mean for one": (lambda: two_labels().metrics("flagged", average="macro").item(), 2.5),
    "a micro average counts twice": (
        lambda: (
            prw.Comparison({"a": E(Y, S), "b": E(Y, Y)}).metrics("recall", average="micro").item()
        ),
        3 / 4,
    ),
    "pooled has the real counts": (
        lambda: cells(prw.Comparison({"a": with_settings(E(Y, S), prevalence=0.1)}).pooled),
        COUNTS,
    ),
    "are not on equal terms": (
        lambda: (
            prw.Comparison({"a": E(Y, S), "b": with_settings(E(Y, S), prevalence=0.1)})
            .difference("a", "b", "precision")
            .estimate
        ),
        0.5 - 0.1,
    ),
    "any_label leaves out": (
        lambda: cells(
            ML([[1, 0], [0, 0], [0, np.nan]], [[1, 0], [0, 0], [0, 0]], missing="drop").any_label()
        ),
        (1, 0, 0, 1),
    ),
    "so these metrics are approximate": (
        lambda: in_an_engine().metrics("roc_auc").round(2).item(),
        0.5,
    ),
    "most confident rows": (lambda: in_an_engine().rows("tp")["s"].max(), 4998 / 5000),
    "never found have no row": (
        lambda: E.from_matches([1, 1], [0.9, 0.2], n_relevant=3).rows("fn")["y_score"].tolist(),
        [0.2],
    ),
    "no threshold met the goal": (
        lambda: set(
            stability(at_least={"precision": 1}).dropna(subset="threshold")["apparent_precision"]
        ),
        {1},
    ),
    "the best rule flags nothing": (
        lambda: set(stability(prw.Costs(fp=9, fn=1, tp=2))["threshold"]),
        {np.inf},
    ),
    "This model's score is NaN": (
        lambda: np.isnan(
            prw.make_scorer("flagged", at_least={"precision": 1, "recall": 1})(Contrary(), X, Y)
        ),
        True,
    ),
    "shares its threshold": (moved_whole, 0.7),
    "are all of one class": (
        lambda: E([0] * 1000, range(1000)).best_threshold("recall", at_most={"fpr": 0.01}),
        990,
    ),
    "With no scored positives": (lambda: two_labels().decide("f1").thresholds["dog"], 0.5),
    "have nothing to count": (
        lambda: (
            prw.Comparison.from_groups(
                E([0, 1, None], [0.1, 0.3, 0.9], missing="drop"),
                list("aab"),
                shared_threshold=False,
            )
            .decide("recall", **PRECISE)
            .thresholds
        ),
        {"a": 0.2, "b": 0.5},
    ),
    "never flagged": (lambda: two_labels().decide("f1", average="micro").thresholds["dog"], np.inf),
    "Reviews cost nothing": (
        lambda: (
            prw.ReviewBand(with_settings(E(Y, S), costs=prw.Costs(fp=1, fn=1)), low=0, high=0)
            .decide("total_cost")
            .predict(S)
            .tolist()
        ),
        ["flag", "review", "review", "pass"],
    ),
    "narrow bins": (among_bins, 0.5),
    "the very rows": (lambda: checked(ev := many(), ev), "holds"),
    "The goal was set for a base rate": (
        lambda: checked(
            many(MANY[1::2]),
            with_settings(many(MANY[::2]), prevalence=0.5),
            {"at_least": {"precision": 0.8}},
        ),
        "holds",
    ),
    "taken to be independent": (lambda: checked(many(MANY[1::2]), many(cluster="id")), "holds"),
    "chosen on weighted rows": (
        lambda: checked(many(MANY[1::2]), many(sample_weight=RANK % 2 + 1)),
        "holds",
    ),
    "uses the goal's costs": (
        lambda: checked(
            with_settings(many(MANY[1::2]), costs=prw.Costs(fp=7)),
            with_settings(many(), costs=prw.Costs(fp=1, fn=1)),
            {"at_most": {"cost": 0.2}},
        ),
        "holds",
    ),
    "all lie from 0 to 1": (
        lambda: set(E(Y, 100 * S, threshold=50).decision.predict(MANY["s"])),
        {0},
    ),
    "Check that they are the same groups": (renamed_groups, [1]),
    "have no names, so they are taken to be": (
        lambda: two_labels().decision.predict([[0.9, 0.1]]).to_dict("records"),
        [{"cat": True, "dog": False}],
    ),
    "which a pickle leaves out": (
        lambda: pickle.loads(pickle.dumps(detector(images=lambda _: None))).counts.tp,
        30,
    ),
    "images did not load": (page_without_images, True),
    "where a student may need": (small_quiz, None),
    "Your id is still": (lambda: prw.exercises.student_id("example"), "example"),
}


def run(call, folder):
    """Give a call's result, and each warning with the line of the package that it came from."""
    said = []

    def keep(message, *_, **__):
        places = inspect.stack(context=0)
        own = [
            p for p in places if p.filename.startswith(str(PACKAGE)) and "notices" not in p.filename
        ]
        said.append((str(message), own and (Path(own[0].filename), own[0].lineno)))

    with warnings.catch_warnings(action="always"), mock.patch.object(warnings, "showwarning", keep):
        result = call(folder) if inspect.signature(call).parameters else call()
    return result, said


@pytest.mark.parametrize("words", CASES)
def test_the_result_is_right(words, tmp_path):
    call, right = CASES[words]
    result, said = run(call, tmp_path)
    assert any(words in message for message, _ in said), said
    assert result == (pytest.approx(right) if isinstance(right, float) else right)


def test_the_manual_lists_these():
    section = page("warnings.md")
    assert re.findall(r'^\| "(.+?)" \|', section, re.M) == list(CASES)


@pytest.mark.slow
def test_no_warning_in_the_source_lacks_a_case(tmp_path):
    """Calls that are written alike, such as those that pass on a search's notes, count as one."""
    reached = {place for call, _ in CASES.values() for _, place in run(call, tmp_path)[1] if place}
    written, seen = set(), set()
    for path in PACKAGE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and ast.unparse(call.func) in ("warn", "note_input"):
                # The function that a call takes its note from says which warning it is.
                name = re.sub(r"^(\w+\(\*?)[\w.]*?(\w+)\(.*", r"\1\2", ast.unparse(call))
                written.add(name)
                if any((path, line) in reached for line in range(call.lineno, call.end_lineno + 1)):
                    seen.add(name)
    passed_on = {"warn(note)", "warn(check_scale_of", "warn(grouping_doubt"}
    assert len(written) > 30
    assert written - seen - passed_on == set()
