"""Files as people and spreadsheets save them, through the app's form."""

import base64
import io
import tempfile

import pandas as pd
import pytest

import prwidgets as prw
from tests.support.widgets import press, registry, words

TABLE = pd.DataFrame(
    {"Prüfung": ["défaut", "None", "défaut", "None", "défaut"], "score": [0.9, 0.6, 0.25, 0.125, 1]}
)
COUNTS = prw.Counts(tp=2, fp=1, fn=1, tn=1)
FIELDS = {
    "separator": "Separator",
    "decimal": "Decimal mark",
    "thousands": "Thousands mark",
    "encoding": "Encoding",
    "header": "Header row",
    "sheet": "Sheet",
}


def as_csv(before="", after="", encoding="utf-8", **options):
    return "a.csv", (before + TABLE.to_csv(index=False, **options) + after).encode(encoding)


def as_workbook(table=TABLE, title=False, notes=False, **options):
    with pd.ExcelWriter(stream := io.BytesIO(), engine="openpyxl") as writer:
        if notes:
            pd.DataFrame({"Notes": ["See the next sheet"]}).to_excel(writer, index=False)
        table.to_excel(writer, sheet_name="Scores", index=False, **options)
        if title:
            writer.sheets["Scores"]["A1"] = "Scores of March"
    return "a.XLSX", stream.getvalue()


class Form:
    def __init__(self, name, content):
        self.app = prw.Uploader()
        self.panel = self.app.children[0]
        self.send(name, content)

    def send(self, name, content):
        for start in range(0, len(content) or 1, 1000):
            piece = base64.b64encode(content[start : start + 1000]).decode()
            message = {"name": name, "size": len(content), "start": start, "content": piece}
            press(self.panel, "piece", message)

    def fill(self, **fields):
        for name, text in fields.items():
            press(self.panel, "form", {name: text})

    def choose(self):
        if not self.problem:
            self.fill(label="0", score="1")
        if not self.problem:
            self.fill(positive="1")
        return self

    @property
    def problem(self):
        return self.panel._frame["slots"]["problem"]


@pytest.mark.parametrize(
    ("file", "fixes"),
    [
        (as_csv(), {}),
        (as_csv(encoding="utf-8-sig", lineterminator="\r\n"), {}),
        (as_csv(lineterminator="\r"), {}),
        (as_csv(quoting=1), {}),
        (("a.csv", as_csv()[1].replace("défaut".encode(), "de\u0301faut ".encode(), 1)), {}),
        (as_csv(after=",\n,\n\n"), {}),
        (("a.csv", as_csv()[1].replace(b"\n", b",,\n")), {}),
        (("a.txt", as_csv()[1].replace(b",", b", ")), {}),
        (as_csv(sep=";"), {"separator": ";"}),
        (as_csv(sep=";", decimal=","), {"separator": ";", "decimal": ","}),
        (as_csv(decimal=","), {"decimal": ","}),
        (as_csv(encoding="cp1252"), {"encoding": "cp1252"}),
        (as_csv(encoding="utf-16", sep="\t"), {"encoding": "utf-16", "separator": "\t"}),
        (as_csv("Scores of March\n"), {"header": "2"}),
        (as_csv("Scores of March,\n,\n"), {"header": "3"}),
        (as_csv("sep=;\n", sep=";"), {"separator": ";", "header": "2"}),
        (as_csv(before="Scores,March\n"), {"header": "2"}),
        (as_csv(before="Scores,March\nby,the team\n"), {"header": "3"}),
        (as_csv(header=False), {"header": "0"}),
        (as_workbook(), {}),
        (as_workbook(startcol=2, startrow=2), {}),
        (as_workbook(title=True, startrow=2), {"header": "3"}),
        (as_workbook(notes=True), {"sheet": "1"}),
        (as_workbook(TABLE.assign(score=["0,9", "0,6", "0,25", "0,125", "1"])), {"decimal": ","}),
        (("a.parquet", TABLE.to_parquet()), {}),
    ],
)
def test_the_clean_result_or_the_field_to_change(file, fixes):
    form = Form(*file)
    for name, text in fixes.items():
        assert FIELDS[name] in form.choose().problem
        assert form.app.evaluation is None
        form.fill(**{name: text})
    assert form.choose().problem == ""
    assert form.app.evaluation.counts == COUNTS
    assert form.app.evaluation.report().index[0] == "défaut"
    assert repr(form.app) == "Uploader(threshold=0.5, tp=2, fp=1, fn=1, tn=1)"
    form.app.close()


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (as_csv(after="Défauts,0.3\n"), "holds 3 values"),
        (as_csv(after="None,high\n"), "'high' in row 6"),
        (as_csv(after="None,85%\n"), "'85%' in row 6"),
        (as_csv(after="None,inf\n"), "in row 6"),
        (as_csv(after="None,\n"), "change Blank rows"),
        (as_csv(after="None,0,3\n"), "do not all have the same columns"),
        (("a.csv", b""), "need two columns"),
        (("a.csv", b"label,score\n"), "need two columns"),
        (("a.xlsx", as_csv()[1]), "Save it again"),
        (("a.parquet", b"PAR1"), "Save it again"),
    ],
)
def test_other_faults_are_worded_for_the_form(file, message):
    form = Form(*file).choose()
    assert message in form.problem
    assert "y_" not in form.problem
    assert form.app.evaluation is None


def test_blank_rows_are_left_out_only_when_asked():
    form = Form(*as_csv(after="None,\n")).choose()
    form.fill(gaps="drop")
    assert form.app.evaluation.counts == COUNTS
    assert "1 row with missing values left out" in words(form.app.children[1])


def test_a_new_file_takes_the_old_numbers_away_and_nothing_is_kept(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    before = registry()
    form = Form(*as_workbook()).choose()
    assert len(form.app.children) == 2
    press(form.panel, "piece", {"name": "<b>.csv", "size": 6 * 10**7, "start": 0, "content": ""})
    assert "larger than 50 MB" in form.problem
    assert len(form.app.children) == 1
    form.app.close()
    assert (registry(), list(tmp_path.iterdir())) == (before, [])


def test_text_stays_text():
    form = Form("<i>.csv", b"<i>,<u>\n<s>,1\n<q>,0\n")
    form.fill(label="0")
    markup = form.panel._markup
    assert "&lt;s&gt;" in markup
    assert not any(tag in markup for tag in ("<i>", "<u>", "<s>", "<q>"))
