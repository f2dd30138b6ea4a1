"""A form for a file, above its Explorer."""

from .._core.messages import checks_keywords
from .._models.evaluation import Evaluation
from .._models.upload import UploadForm
from .._render.layout import Part, stack
from .._render.upload import UploadPanel
from .base.layout_views import BoxView
from .explorer import Explorer


class _AppExplorer(Explorer):
    """Its notes name the fields of the form above it."""

    _screen = "app"


class Uploader(BoxView):
    """Takes a CSV, Excel or Parquet file of up to 50 MB, and shows its Explorer.

    The user says how the file is to be read, and chooses the label, the score and the positive
    class. The file is kept in memory only.

    Attributes
    ----------
    evaluation : Evaluation or None
        What is on show, once the form is filled in.

    Examples
    --------
    >>> import prwidgets as prw
    >>> prw.Uploader()
    Uploader(no evaluation yet)
    """

    @checks_keywords
    def __init__(self) -> None:
        self._form = UploadForm()
        super().__init__(stack(Part(self._form, UploadPanel())))
        self._listen(self._form._signals)

    @property
    def evaluation(self) -> Evaluation | None:
        """What is on show, once the form is filled in."""
        return self._form._state.evaluation

    def _update(self) -> None:
        form, *earlier = self._views
        # The last file's numbers go first, so that they never stand under another file's name.
        self.children = self._views = [form]
        for explorer in earlier:
            explorer.close()
        if self.evaluation is not None:
            self.children = self._views = [form, _AppExplorer(self.evaluation)]

    def _show_fault(self, error: Exception) -> None:
        self._form.refuse(f"That file could not be shown: {error}")

    def _describe(self) -> str:
        return "no evaluation yet" if self.evaluation is None else self._views[-1]._describe()
