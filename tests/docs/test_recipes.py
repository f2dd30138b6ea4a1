"""The recipes that read other tools' data, as the docs give them."""

import re
from pathlib import Path

import pytest
from PIL import ExifTags, Image

GUIDE = (Path(__file__).parents[2] / "docs" / "detection.md").read_text(encoding="utf-8")
BOXES, SPANS = re.findall(r"```python\n(.*?)```", GUIDE, flags=re.S)
VOC = """<annotation><filename>{}.jpg</filename><size><width>200</width><height>100</height></size>
{}</annotation>"""
OBJECT = """<object><name>{}</name>
<bndbox><xmin>20</xmin><ymin>10</ymin><xmax>60</xmax><ymax>50</ymax></bndbox></object>"""


@pytest.mark.slow
def test_spans_agree_with_seqeval():
    from seqeval.metrics import f1_score, precision_score, recall_score

    with pytest.warns(UserWarning, match="only 3"):
        exec(SPANS, made := {})
    tags = made["true_tags"], made["tags"]
    wanted = [score(*tags) for score in (precision_score, recall_score, f1_score)]
    assert made["ev"].metrics().tolist() == pytest.approx(wanted) == [0.5, 0.5, 0.5]


@pytest.mark.slow
def test_yolo_and_pascal_voc(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("annotations", "predictions", "photos"):
        Path(folder).mkdir()
    for name, label, guess in (("a", "cat", 0), ("b", "dog", None), ("c", None, 1)):
        # A camera that is held upright stores the photo on its side, with a note to turn it.
        (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
        Image.new("RGB", (100, 200)).save(f"photos/{name}.jpg", exif=exif)
        difficult = OBJECT.format("dog</name><difficult>1</difficult><name>")
        objects = OBJECT.format(label) if label else ""
        Path(f"annotations/{name}.xml").write_text(
            VOC.format(name, objects + difficult if name == "a" else objects)
        )
        if guess is not None:
            Path(f"predictions/{name}.txt").write_text(f"{guess} 0.2 0.3 0.2 0.4 0.8\n")
    exec(BOXES, made := {})
    found = {cell: made["ev"].rows(cell)["image"].tolist() for cell in ("tp", "fp", "fn")}
    assert found == {"tp": ["a.jpg"], "fp": ["c.jpg"], "fn": ["b.jpg"]}
