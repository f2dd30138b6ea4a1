import pytest
from sklearn.metrics import roc_auc_score

import prwidgets as prw


@pytest.mark.parametrize(
    ("load", "positive"), [(prw.datasets.spam, "spam"), (prw.datasets.sonar, "mine")]
)
def test_real_data_has_two_different_imperfect_models(load, positive):
    data = load()
    areas = [roc_auc_score(data["label"] == positive, data[c]) for c in ("baseline_score", "score")]
    assert 0.8 < areas[0] < areas[1] < 0.99
    assert not data.isna().any(axis=None)


@pytest.mark.parametrize("quality", [0.6, 0.9, 0.98])
def test_the_scanner_has_the_quality_that_was_asked_for(quality):
    bags = prw.datasets.checkpoint(size=100_000, threat_rate=0.2, quality=quality)
    is_threat = bags["label"] == "threat"
    assert is_threat.sum() == 20_000
    assert roc_auc_score(is_threat, bags["score"]) == pytest.approx(quality, abs=0.006)


def test_the_seed_decides_the_bags():
    assert prw.datasets.checkpoint().equals(prw.datasets.checkpoint())
    assert not prw.datasets.checkpoint().equals(prw.datasets.checkpoint(random_state=1))


@pytest.mark.parametrize("options", [{"size": 0}, {"threat_rate": 5}, {"quality": 1}])
def test_impossible_checkpoints(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        prw.datasets.checkpoint(**options)
