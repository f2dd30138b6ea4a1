"""A panel is one thing to show: a template with named slots, and the texts that fill them."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, ClassVar, Generic, Literal, Self, TypeAlias

from markupsafe import Markup

from .._decisions.rules import Control
from .._models.model import Model
from .._models.signals import Signal
from .._models.state import AnyState
from .pictures import Picture
from .positions import Positions
from .role import Role
from .sums import Format, added_up
from .templating import boxed, render

# The text of each slot at one position: a frame.
Slots: TypeAlias = dict[str, str]
# The texts of each slot at several positions.
Columns: TypeAlias = dict[str, list[str]]
# A live widget leaves its chart to bqplot. A page draws its own, and has only the fields and
# buttons that need no kernel. A preview has none.
Mode: TypeAlias = Literal["live", "page", "preview"]


class Panel(Generic[AnyState]):
    """Subclasses name a template and say what goes in it."""

    template: ClassVar[str]
    styles: ClassVar[tuple[str, ...]] = ()
    # A saved page leaves out what only a kernel can work, and leaves out rows unless it is asked.
    needs_kernel: ClassVar[bool] = False
    shows_rows: ClassVar[bool] = False
    # What else a saved page that has the panel holds of the user's data, as a sentence.
    disclosure = ""
    # Whether its markup needs inline SVG. A preview then shows its picture, as an image.
    is_drawing: ClassVar[bool] = False
    # Whether each slot depends on one control at most. Moving a control then leaves the tables of
    # the others true.
    has_independent_controls: ClassVar[bool] = False
    # Whether no control may pass the one after it, as the two ends of a band may not.
    has_ordered_controls: ClassVar[bool] = False
    # Whether the slots of each control end in its index, as in "position0".
    has_numbered_controls: ClassVar[bool] = False
    # The slots that are a sum of a part for each of two controls, and how each is written.
    sums: Mapping[str, Format] = MappingProxyType({})
    # Whether a move puts its kernel slots out of date. It is then dimmed until the kernel answers.
    waits_for_moves: ClassVar[bool] = False
    # Those of anything besides the model that the panel shows, such as a form that it shares.
    signals: Sequence[Signal] = ()

    def controls(self, state: AnyState) -> list[Control]:
        """Name the controls that the panel follows during a drag. Its keys move the first."""
        return list(state.rule.positions)

    def wiring(self, state: AnyState) -> dict[str, Any]:
        """Give any further entries of the player's Wiring."""
        return {}

    def rebuild_key(self, state: AnyState) -> object:
        """Give a value that changes whenever the markup and the tables must be made again."""
        return state.settings

    def context(self, state: AnyState) -> dict[str, Any]:
        """Give the template what does not depend on the controls."""
        return {}

    def slots_by_position(self, state: AnyState, positions: Positions) -> Columns:
        """Fill the slots that the browser plays by itself, with a text for each position."""
        return {}

    def kernel_slots(self, state: AnyState) -> Slots:
        """Fill the slots that wait for the kernel after a move."""
        return {}

    def describe(self, state: AnyState) -> str:
        """Give the key numbers, for a repr."""
        return ""

    def picture(self, state: AnyState) -> Picture | None:
        """Describe what an SVG figure shows of the panel, if anything."""
        return None

    def act(
        self, model: Model[AnyState], state: AnyState, action: str, value: Any
    ) -> dict[str, Any] | None:
        """Answer a button or a form, and give any message to send back to the page."""
        return None

    def for_file(self) -> "Panel[Any]":
        """Give the panel as a file should hold it: with every page of a list, for one."""
        return self

    def role(self, model: Any, state: AnyState) -> Role | None:
        """Say what a saved page must work out for the panel, besides playing its tables."""
        return None

    def without_rows(self) -> Self:
        """Give the panel for a file that was not asked to hold the user's rows or images."""
        return self

    def why_not_in_page(self, state: AnyState) -> str:
        """Say why a saved page must leave the panel out, or give "" if it need not."""
        if self.needs_kernel:
            return "This view works only with a kernel, so no file can hold it."
        return ""

    def warning_on_saving(self, state: AnyState) -> str:
        """Tell whoever saves a page what the panel will lack there, or give ""."""
        return ""

    def still_markups(self, state: AnyState) -> list[Markup] | None:
        """Give what a saved page shows in place of a panel that it cannot play."""
        return None

    def frame(self, state: AnyState) -> Slots:
        """Fill every slot, with the controls exactly where the model has them."""
        columns = self.slots_by_position(state, Positions(state))
        slots = {slot: text for slot, (text,) in columns.items()}
        return slots | added_up(self.sums, slots) | self.kernel_slots(state)

    def tables(self, state: AnyState) -> list[Columns]:
        """For each control in turn, give the slots that it changes, at each of its stops."""
        tables = []
        for control in self.controls(state):
            columns = self.slots_by_position(state, Positions(state, moving=control))
            tables.append({slot: texts for slot, texts in columns.items() if len(texts) > 1})
        return tables

    def has_dependent_tables(self, state: AnyState) -> bool:
        """Whether moving one control puts the table of another out of date."""
        return len(self.controls(state)) > 1 and not self.has_independent_controls

    def markup(
        self, state: AnyState, mode: Mode, frame: Slots, tables: Sequence[Columns] = ()
    ) -> Markup:
        inner = render(self.template, mode=mode, slots=frame, tables=tables, **self.context(state))
        # The two "ignore" classes stop a host from typesetting "$5 to $10" as maths.
        return Markup('<div class="prw tex2jax_ignore mathjax_ignore">{}</div>').format(inner)

    def wrapped(self, markup: Markup) -> Markup:
        """Wrap the markup as the panel's widget would."""
        return boxed("prw-view", markup)


class KernelPanel(Panel[AnyState]):
    """A panel that the kernel alone updates, such as a form.

    Its markup is made once, because new markup would take the focus out of a field.
    """

    def controls(self, state: AnyState) -> list[Control]:
        return []

    def rebuild_key(self, state: AnyState) -> object:
        return None
