"""A panel is one thing to show: a template with named slots, and the texts that fill them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, ClassVar, Generic, Literal, TypeAlias

from markupsafe import Markup

from .._decisions.rules import Control
from .._models.evaluation import Evaluation
from .._models.model import Model
from .._models.signals import Signal
from .._models.state import AnyState, State
from .pictures import Picture
from .positions import Positions
from .sums import Format, added_up
from .templating import boxed, render

# The text of each slot at one position: a frame.
Slots: TypeAlias = dict[str, str]
# The texts of each slot at several positions.
Columns: TypeAlias = dict[str, list[str]]
# A live widget leaves its chart to bqplot. A page draws its own, and has only the fields and
# buttons that need no kernel. A preview has none.
Mode: TypeAlias = Literal["live", "page", "preview"]
BaseRateMoves: TypeAlias = Literal["ignored", "awaited", "played"]

NEEDS_A_KERNEL = "This view works only with a kernel, so no file can hold it."


@dataclass(frozen=True)
class Role:
    """The name of a role, and what its code needs to know."""

    name: str
    data: Mapping[str, Any] = field(default_factory=dict)
    # The page holds the counts of these at each stop: a ledger for each.
    evaluations: Sequence[Evaluation] = ()
    # The thresholds that those ledgers must have besides the stops, if not each one's own.
    thresholds: Sequence[float] = ()
    # Other states of the model that the reader can switch to. The page holds the panel in each.
    variants: Sequence[State] = ()


@dataclass(frozen=True)
class Saved:
    """What a saved page or a figure holds of a panel."""

    # The panel itself, or a version of it for a file: with every page of a list, for one.
    panel: "Panel[Any]"
    # Why a page must leave the panel out, if it must.
    omission: str = ""
    # What the page works out for the panel, besides playing its tables.
    role: Role | None = None
    # What the page shows in place of a panel that it cannot play.
    stills: Sequence[Markup] | None = None
    # Whether it lists the user's rows. It is then left out, unless they were asked for.
    shows_rows: bool = False
    # What else it holds of the user's data, as a sentence for the page's reader.
    disclosure: str = ""
    # What it lacks, as a warning for whoever saves the page.
    warning: str = ""


class Panel(Generic[AnyState]):
    """Subclasses name a template and say what goes in it."""

    template: ClassVar[str]
    styles: ClassVar[tuple[str, ...]] = ()
    # Whether the panel is of no use without a kernel. A saved page leaves it out.
    needs_kernel: ClassVar[bool] = False
    # Whether all that it shows comes from the user's rows, and takes long to work out.
    is_made_of_rows: ClassVar[bool] = False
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
    # What it does while an evaluation's base rate is dragged: it stays as it is, it is dimmed until
    # the kernel answers, or it plays stills. base_rate.py of `evaluation` makes those.
    base_rate_moves: ClassVar[BaseRateMoves] = "ignored"
    mode_of_stills: ClassVar[Mode] = "live"
    # Those of anything besides the model that the panel shows, such as a form that it shares.
    signals: Sequence[Signal] = ()

    # The edition of the data that the panel last saw.
    _edition: int | None = None

    def take_model(self, model: Model[AnyState]) -> None:
        """Hear which model the panel shows. Few panels need more of it than its state."""

    def keep_up_with(self, state: AnyState) -> None:
        if self._edition != state.edition:
            self.take_data(state)
            self._edition = state.edition

    def take_data(self, state: AnyState) -> None:
        """Work out whatever the panel keeps of the data, at first and after each update."""

    def controls(self, state: AnyState) -> list[Control]:
        """Name the controls that the panel follows during a drag. Its keys move the first."""
        return list(state.rule.positions)

    def wiring(self, state: AnyState) -> dict[str, Any]:
        """Give any further entries of the player's Wiring."""
        return {}

    def rebuild_key(self, state: AnyState) -> object:
        """Give a value that changes when the markup and the tables must be made again.

        They are also made again for new data, which this need not allow for.
        """
        return state.settings

    def markup_key(self, state: AnyState) -> object:
        return state.edition, self.rebuild_key(state)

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

    def saved(self, model: Any, state: AnyState, *, with_rows: bool) -> "Saved":
        """Say what a file holds of the panel. `with_rows` is whether the user asked for rows."""
        return Saved(self, omission=NEEDS_A_KERNEL if self.needs_kernel else "")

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

    Its markup is made only for new data, because new markup would take the focus out of a field.
    """

    def controls(self, state: AnyState) -> list[Control]:
        return []

    def rebuild_key(self, state: AnyState) -> object:
        return None
