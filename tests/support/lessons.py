"""A lesson after Run All, with the words of each of its screens."""

import warnings
from typing import NamedTuple

import nbformat

import prwidgets as prw
from scripts.site_pages import run_cell
from tests.support.widgets import open_tab, words


class Screen(NamedTuple):
    """What a code cell has shown."""

    printed: str
    things: list

    def words(self):
        shown = [
            words(thing) if hasattr(thing, "_node") and hasattr(thing, "close") else str(thing)
            for thing in self.things
        ]
        return " ".join([self.printed, *shown])


class Lesson:
    """It is run from top to bottom when it is made."""

    def __init__(self, path):
        self.cells = nbformat.read(path, as_version=4).cells
        self.namespace, self.screens, self.when_shown = {}, {}, {}
        with warnings.catch_warnings(action="error", category=UserWarning):
            for place, cell in enumerate(self.cells):
                if cell.cell_type == "code":
                    self.screens[place] = Screen(*run_cell(cell.source, self.namespace))
                    self.when_shown[place] = self.screens[place].words()
        self.after_run_all = {place: screen.words() for place, screen in self.screens.items()}

    def beside(self, place):
        """Give the places of the code cells just before and just after a paragraph."""
        before = [each for each in self.screens if each < place]
        return before[-1:] + [each for each in self.screens if each > place][:1]

    def evidence(self, place):
        """Give all that a Markdown cell may quote.

        That is the code beside it, with its screens after Run All, and those screens again after
        each of the cell's "tries". A try does in Python what the text asks the learner to do, or
        opens a tab, as in "tab:Difference". Its "given" numbers are made up, as for an example.
        """
        metadata, beside = self.cells[place].metadata, self.beside(place)
        texts = [f"{self.cells[each].source} {self.after_run_all[each]}" for each in beside]
        for attempt in metadata.get("tries", ()):
            if attempt.startswith("tab:"):
                (explorer,) = self.screens[beside[0]].things
                assert isinstance(explorer, prw.Explorer)
                texts.append(words(open_tab(explorer, attempt.removeprefix("tab:"))))
            else:
                texts.append(Screen(*run_cell(attempt, self.namespace)).words())
                texts += [self.screens[each].words() for each in beside]
        return " ".join([*texts, *metadata.get("given", ())])

    def close(self):
        for screen in self.screens.values():
            for thing in screen.things:
                getattr(thing, "close", lambda: None)()
