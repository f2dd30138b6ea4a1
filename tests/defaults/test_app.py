"""The app reads numbers only as it is told to, and refuses a file that would fill the memory."""

import base64
import io
import subprocess
import sys
import zipfile

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import prwidgets as prw
from tests.support.docs import PROJECT
from tests.support.oracle import cells
from tests.support.widgets import press, words
from tests.views.test_uploader import TABLE, Form, as_csv, as_workbook


def scores_of(form):
    return form.app.evaluation.metrics_at_thresholds()["threshold"].tolist()


@pytest.mark.parametrize(
    ("text", "fields", "thousands"),
    [
        ('y,s\n1,"1,250"\n0,980.5\n', {}, ","),
        ("y;s\n1;1.250\n0;980,5\n", {"separator": ";", "decimal": ","}, "."),
        ("y;s\n1;1 250\n0;980,5\n", {"separator": ";", "decimal": ","}, " "),
        ("y;s\n1;1\xa0250\n0;980,5\n", {"separator": ";", "decimal": ","}, "\xa0"),
        ("y,s\n1,1'250\n0,980.5\n", {}, "'"),
    ],
)
def test_a_mark_that_groups_thousands(text, fields, thousands):
    form = Form("a.csv", text.encode())
    form.fill(**fields)
    assert "et Thousands mark" in form.choose().problem
    form.fill(thousands=thousands)
    assert scores_of(form) == [980.5, 1250]
    form.fill(thousands=fields.get("decimal", "."))
    assert "are the same" in form.problem


def test_points_are_not_read_under_a_decimal_comma():
    form = Form("a.csv", b"y,s\n1,0.75\n0,0.25\n")
    form.fill(decimal=",")
    assert form.choose().problem == "“s” holds '0.75'. Change Decimal mark."


def test_a_nul_character_cuts_no_score_short():
    form = Form("a.csv", b"y,s\n" + b"0,0.1\n" * 50 + b"1,0.\x009\n")
    assert "Line 52 holds a NUL character" in form.problem


def test_percentages_are_named():
    form = Form("a.csv", b"y;s\n1;35,1%\n0;12,0%\n")
    form.fill(separator=";")
    assert "holds percentages, such as '35,1%'" in form.choose().problem


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        (["lime", "LEMON", "lime", "lemon ", "lemon"], "lime"),
        ([True, False, True, False, None], True),
        ([1, 0, 1, "0", None], 1),
    ],
)
@pytest.mark.parametrize("kind", ["csv", "workbook"])
def test_the_labels_that_an_evaluation_accepts(labels, positive, kind):
    table = TABLE.assign(Prüfung=pd.Series(labels, dtype=object))
    file = (
        as_workbook(table) if kind == "workbook" else ("a.csv", table.to_csv(index=False).encode())
    )
    form = Form(*file)
    form.fill(label="0", score="1", positive="1", gaps="drop")
    assert repr(form.app._form._state.classes[1]) == repr(positive)
    assert cells(form.app.evaluation)[::2] == (1, 1)


def test_one_class_and_a_sample_with_weights():
    form = Form("a.csv", b"y,s\nok,0.9\nok,0.1\n")
    form.fill(label="0", score="1", positive="0")
    assert cells(form.app.evaluation) == (1, 0, 1, 0)
    form.send("ticks.csv", b"y,s\nTRUE,0.9\n,0.7\n")
    form.fill(label="0", score="1", positive="0", gaps="drop")
    assert "If a blank means the other class" in form.problem
    sample = prw.sample_to_label("score", n=300, data=prw.datasets.spam()[["label", "score"]])
    form = Form("a.csv", sample.to_csv(index=False).encode()).choose()
    assert sum(cells(form.app.evaluation)) == pytest.approx(4601)


def test_the_threshold_stays_when_blank_rows_changes():
    form = Form(*as_csv(after="défaut,\n")).choose()
    form.fill(gaps="drop")
    form.app.evaluation.threshold = 0.2
    form.fill(gaps="stop")
    form.fill(gaps="unflagged")
    assert (form.app.evaluation.threshold, cells(form.app.evaluation)) == (0.2, (3, 1, 1, 1))
    form.fill(direction="low")
    assert form.app.evaluation.threshold == 0.5


def test_an_upload_shows_its_progress_in_place_of_the_old_counts():
    form = Form(*as_csv()).choose()
    piece = base64.b64encode(b"x" * 400).decode()
    press(form.panel, "piece", {"name": "<b>.csv", "size": 1000, "start": 0, "content": piece})
    assert form.app.evaluation is None
    assert "Receiving <b>.csv: 40%" in words(form.app)
    assert 'value="0.40"' in form.panel._frame["slots"]["progress"]


def workbook_with(cells_by_sheet):
    book = openpyxl.Workbook()
    for place, extra in enumerate(cells_by_sheet):
        sheet = book.active if place == 0 else book.create_sheet()
        for row in [list(TABLE.columns), *TABLE.to_numpy().tolist()]:
            sheet.append(row)
        for address, value in extra.items():
            if value is None:
                sheet[address].font = openpyxl.styles.Font(bold=True)
            else:
                sheet[address] = value
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def parquet_of(options=(), **columns):
    pq.write_table(pa.table(columns), stream := io.BytesIO(), store_schema=False, **dict(options))
    return stream.getvalue()


def zipped_zeros():
    with zipfile.ZipFile(
        stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as book:
        book.writestr("xl/workbook.xml", "")
        with book.open("xl/worksheets/sheet1.xml", "w") as sheet:
            for _ in range(41):
                sheet.write(bytes(10**7))
    return stream.getvalue()


def one_text_in_many_cells():
    """Excel stores a text once, and each cell that holds it has only its number."""
    cells = "".join(f'<row r="{r}"><c r="A{r}" t="s"><v>0</v></c></row>' for r in range(1, 14_000))
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    parts = {
        "xl/sharedStrings.xml": f"<sst {main}><si><t>{'x' * 32_000}</t></si></sst>",
        "xl/worksheets/sheet1.xml": f"<worksheet {main}><sheetData>{cells}</sheetData></worksheet>",
    }
    with zipfile.ZipFile(io.BytesIO(workbook_with([{}]))) as plain:
        parts = {name: plain.read(name) for name in plain.namelist()} | parts
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as book:
        for name, content in parts.items():
            book.writestr(name, content)
    return stream.getvalue()


def repeated_text(rows):
    return pa.DictionaryArray.from_arrays(pa.repeat(0, rows), ["x" * 10**6])


TOO_LARGE = {
    "stray cell.xlsx": lambda: workbook_with([{"CQ1048576": "x"}]),
    "repeated text.xlsx": one_text_in_many_cells,
    "zeros.xlsx": zipped_zeros,
    "repeated text.parquet": lambda: parquet_of(y=pa.repeat(1, 4500), s=repeated_text(4500)),
    "lists of text.parquet": lambda: parquet_of(
        y=pa.repeat(1, 2000), s=pa.ListArray.from_arrays(range(0, 4001, 2), repeated_text(4000))
    ),
    "differences.parquet": lambda: parquet_of(
        {"use_dictionary": False, "column_encoding": "DELTA_BYTE_ARRAY"},
        s=pa.chunked_array([pa.array(["x" * 10**6] * 10)] * 45),
    ),
    "constants.parquet": lambda: parquet_of(y=pa.nulls(26_000_000), s=pa.nulls(26_000_000)),
    "short rows.csv": lambda: b"a," * 10_000 + b"a\n" + b"1\n" * 100_000,
    "one line.csv": lambda: b"1," * 10**6,
}
REFUSE_THEM_ALL = """
import pathlib, re, sys
import prwidgets as prw
from prwidgets._inputs.upload import Upload
from prwidgets._models.upload import UploadForm

for path in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    if path.suffix == ".json":
        for read in (prw.Decision.load, lambda path: prw.DetectionEvaluation.from_coco(path, [])):
            try:
                read(path)
            except ValueError:
                continue
            sys.exit(f"{path} was read")
    else:
        (form := UploadForm()).take(Upload(path.name, path.read_bytes()))
        assert "limit" in form._state.problem, (path, form._state.problem)
# getrusage would also count the memory of the process that started this one.
print(re.search(r"VmHWM:(.*)kB", pathlib.Path("/proc/self/status").read_text())[1])
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the peak of memory is read as Linux gives it")
def test_huge_tables_are_refused_within_a_gigabyte(tmp_path):
    for name, make in TOO_LARGE.items():
        (tmp_path / name).write_bytes(make())
    (tmp_path / "nested.json").write_text('{"a":' * 10**6)
    command = [sys.executable, "-c", REFUSE_THEM_ALL, tmp_path]
    done = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) < 10**6


def test_files_that_only_look_large():
    for extra in ([{"CQ1048576": None}], [{}, {"CQ1048576": "x"}]):
        form = Form("a.xlsx", workbook_with(extra)).choose()
        assert cells(form.app.evaluation) == (2, 1, 1, 1)
    form.fill(sheet="1")
    assert "reaches column CQ and row 1,048,576" in form.problem
    nested = {"tags": [["a"], None], "about": [{"a": "b", "c": 1}] * 2, "note": repeated_text(2)}
    form = Form("a.parquet", parquet_of(y=[0, 1], s=[0.1, 0.9], **nested)).choose()
    assert cells(form.app.evaluation) == (1, 0, 0, 1)
