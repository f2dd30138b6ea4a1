"""The form that takes a file, and asks how to read it and which columns to use."""

import base64
from contextlib import suppress
from typing import Any

from markupsafe import Markup

from .. import datasets
from .._core.messages import counted
from .._inputs.upload import Upload
from .._models.model import Model
from .._models.upload import UploadForm, UploadState
from .panel import KernelPanel, Slots
from .panels.row_lists import RowPage
from .panels.row_markup import TextColumn, rows_markup

_MOST_MEGABYTES = 50
_MOST_BYTES = _MOST_MEGABYTES * 10**6
_ROWS_ON_SHOW, _COLUMNS_ON_SHOW = 3, 30
_MENUS = {
    "separator": {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", r"\s+": "spaces"},
    "decimal": {".": "point, as in 0.5", ",": "comma, as in 0,5"},
    "thousands": {
        "": "none",
        ",": "comma, as in 1,250",
        ".": "point, as in 1.250",
        " ": "space, as in 1 250",
        "\N{NO-BREAK SPACE}": "no-break space",
        "\N{NARROW NO-BREAK SPACE}": "narrow no-break space",
        "'": "apostrophe, as in 1'250",
    },
    "encoding": {
        "utf-8": "UTF-8",
        "cp1252": "Western (Windows-1252)",
        "utf-16": "UTF-16 (Unicode text)",
        "mac_roman": "Western (Mac)",
        "cp1250": "Central European",
        "cp1251": "Cyrillic",
        "cp932": "Japanese (Shift JIS)",
        "gb18030": "Chinese (GB 18030)",
        "cp949": "Korean",
    },
    "direction": {"high": "high scores", "low": "low scores"},
    "gaps": {"stop": "stop and tell me", "drop": "leave out", "unflagged": "count as not flagged"},
}


class UploadPanel(KernelPanel[UploadState]):
    """The file comes in pieces, because a Jupyter server refuses a large message."""

    template = "upload"
    styles = ("form", "table", "rows", "upload")
    needs_kernel = True

    def __init__(self) -> None:
        self._received = bytearray()

    def rebuild_key(self, state: UploadState) -> object:
        return state.upload, self._menus(state)

    def _menus(self, state: UploadState) -> dict[str, dict[str, str]]:
        sheets: list[str] = []
        if state.upload is not None and state.upload.kind == "workbook":
            # If the workbook cannot be opened, the state's problem already says so.
            with suppress(Exception):
                sheets = state.upload.sheets
        columns = {"": "choose…"} | _numbered([] if state.table is None else state.table.columns)
        positives = {"": "choose…"} | _numbered(state.classes)
        own = {"sheet": _numbered(sheets), "label": columns, "score": columns}
        return _MENUS | own | {"positive": positives}

    def context(self, state: UploadState) -> dict[str, Any]:
        return {
            "menus": self._menus(state),
            "kind": state.upload and state.upload.kind,
            "most_bytes": _MOST_BYTES,
            "most_megabytes": _MOST_MEGABYTES,
        }

    def kernel_slots(self, state: UploadState) -> Slots:
        about = "" if state.upload is None else state.upload.name
        sample = progress = ""
        if state.arriving is not None:
            name, share = state.arriving
            about = f"Receiving {name}: {share:.0%}"
            progress = Markup('<progress aria-label="Upload" value="{:.2f}"></progress>').format(
                share
            )
        if (table := state.table) is not None:
            about += f": {counted(len(table), 'row')}, {counted(table.shape[1], 'column')}"
            if state.evaluation is None:
                first = table.iloc[:_ROWS_ON_SHOW, :_COLUMNS_ON_SHOW]
                page = RowPage(first, {}, {})
                columns = [TextColumn.of(head, page.column(head), ()) for head in page.headings()]
                sample = rows_markup(first, columns, None, None, is_live=False)
        return {
            **state.fields,
            "about": about,
            "progress": progress,
            "sample": sample,
            "problem": state.problem,
        }

    def act(self, model: Model[UploadState], state: UploadState, action: str, value: Any) -> None:
        assert isinstance(model, UploadForm)
        if action == "form":
            model.fill_in(value)
        elif action == "example":
            mail = datasets.spam()
            mail = mail[["label", "score", *mail.columns.drop(["label", "score"])]]
            example = Upload("spam.csv", mail.to_csv(index=False).encode())
            model.take(example, {"label": "0", "score": "1", "positive": "1"})
        else:
            self._take_piece(model, value)

    def _take_piece(self, form: UploadForm, piece: dict[str, Any]) -> None:
        if piece["start"] == 0:
            self._received.clear()
        self._received += base64.b64decode(piece["content"])
        if max(piece["size"], len(self._received)) > _MOST_BYTES:
            self._received.clear()
            form.refuse(
                f"{piece['name']} is larger than {_MOST_MEGABYTES} MB. Keep only the label and the "
                "score, or save it as Parquet."
            )
        elif len(self._received) == piece["size"]:
            content = bytes(self._received)
            self._received = bytearray()
            form.take(Upload(piece["name"], content))
        else:
            form.await_file(piece["name"], len(self._received) / piece["size"])


def _numbered(names: Any) -> dict[str, str]:
    return {str(place): str(name) for place, name in enumerate(names)}
