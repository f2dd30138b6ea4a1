"""Panels arranged in a plain tree, from which widgets, previews and pages are all built."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias, TypeVar

from .._models.band import ReviewBand
from .._models.base_rate import channel_of
from .._models.evaluation import Evaluation
from .._models.model import Handle, Model
from .._models.signals import Signal
from .._models.state import State
from .choice import Choice
from .panel import Panel
from .positions import Positions

Node: TypeAlias = "Part | Box | Switch"
Builders: TypeAlias = dict[str, Callable[[], Node]]
Result = TypeVar("Result")
# Each step into an evaluation adds up to 150 kB to a saved page.
MOST_STEPS = 20


@dataclass(frozen=True, eq=False)
class Part:
    """One panel, bound to the model that it shows."""

    model: Model[Any]
    panel: Panel[Any]
    # A saved page can hold the panel in a state that the model is not in.
    pinned: State | None = None

    def __post_init__(self) -> None:
        self.panel.take_model(self.model)

    @property
    def state(self) -> Any:
        state = self.pinned or self.model._state
        self.panel.keep_up_with(state)
        return state

    @property
    def signals(self) -> list[Signal]:
        return [*self.model._signals, *self.panel.signals]

    @property
    def handles(self) -> list[Handle]:
        return [self.model._handle(control) for control in self.panel.controls(self.state)]

    @property
    def base_rate_channel(self) -> str | None:
        """That of the base rate which changes the panel, if any. Only a live page can move it."""
        evaluation = self.model._evaluation if isinstance(self.model, ReviewBand) else self.model
        follows = self.panel.base_rate_moves != "ignored" and isinstance(evaluation, Evaluation)
        return channel_of(evaluation._uid) if follows else None

    def wiring(self) -> dict[str, Any]:
        """Tell the player which channels the panel is on, as the type Wiring of player.js."""
        leader = self.model._leader
        awaited = self.model._handles if self.panel.waits_for_moves else []
        return {
            "model": self.model._uid,
            "controls": [{"channel": h.channel, "stops": h.stops_id} for h in self.handles],
            "leader": None
            if leader is None
            else {"channel": leader.channel, "stops": leader.stops_id},
            "awaited": [handle.channel for handle in awaited],
            "hasDependentTables": self.panel.has_dependent_tables(self.state),
            "needsKernel": self.panel.needs_kernel,
            "areOrdered": self.panel.has_ordered_controls,
            "areNumbered": self.panel.has_numbered_controls,
            "sums": dict(self.panel.sums),
            **self.panel.wiring(self.state),
        }

    def exact_frame(self, state: State) -> dict[str, Any]:
        """Give the player the slots as they stand, and where each control is."""
        here = Positions(state)
        positions = [here.texts(control)[0] for control in self.panel.controls(state)]
        return {"slots": self.panel.frame(state), "positions": positions}


@dataclass(frozen=True)
class Steps:
    """The groups, classes or queries that the reader of a saved page can step into."""

    # Each one's name, by the value of the button that opens it.
    names: Mapping[str, str]
    build: Callable[[str], Node]
    # How many there are in all, if the page lacks some.
    out_of: int
    # The one that shows from the start, even with scripts off.
    shown: str | None = None


@dataclass(frozen=True, eq=False)
class Box:
    """Nodes laid out together. styles/explorer.css gives the classes their layout."""

    classes: str
    children: Sequence[Node]
    # Models that a dashboard has made for itself, whose decisions belong in its record too.
    own_models: Sequence[Model[Any]] = ()
    # Sections that only a saved page has, at its end, by their titles.
    appendix: Mapping[str, Node] = field(default_factory=dict)
    # What takes the children's place in a saved page that may hold rows.
    steps: Callable[[], Steps] | None = None


@dataclass(eq=False)
class Switch:
    """Shows the node for the latest choice. Each is built when it is first chosen."""

    model: Model[Any]
    choice: Choice[Any]
    build: Callable[[Any], Node]
    # The options, if the user picks among them in a bar of tabs.
    titles: Sequence[str] = ()
    # The tab that opens by itself when something new is selected in the model.
    selection_tab: str | None = None
    # What a saved page holds of the options, if they have no titles.
    steps: Callable[[], Steps] | None = None
    # False if an option is never chosen again once it has been left, as its node may hold rows.
    keeps_nodes: bool = True
    _built: dict[Hashable, Node] = field(init=False, default_factory=dict)

    @property
    def content(self) -> Node:
        chosen = self.choice.chosen
        if chosen not in self._built:
            if not self.keeps_nodes:
                self._built.clear()
            self._built[chosen] = self.build(chosen)
        return self._built[chosen]


def tabs(
    model: Model[Any],
    builders: Builders,
    choice: Choice[str] | None = None,
    selection_tab: str | None = None,
) -> Switch:
    titles = list(builders)
    choice = choice or Choice(titles[0])
    return Switch(model, choice, lambda title: builders[title](), titles, selection_tab)


def row(*children: Node) -> Box:
    """Put nodes side by side, wrapping when there is no room."""
    return Box("prw-row", children)


def stack(*children: Node, is_wide: bool = False) -> Box:
    return Box("prw-stack prw-wide" if is_wide else "prw-stack", children)


class Walker(Generic[Result]):
    """The one walk of the tree. Subclasses say what each kind of node becomes."""

    def walk(self, node: Node) -> Result:
        if isinstance(node, Part):
            return self.part(node)
        if isinstance(node, Box):
            return self.box(node, [self.walk(child) for child in node.children])
        return self.switch(node)

    def part(self, part: Part) -> Result:
        raise NotImplementedError

    def box(self, box: Box, children: list[Result]) -> Result:
        raise NotImplementedError

    def switch(self, switch: Switch) -> Result:
        """By default, take only what is on show."""
        return self.walk(switch.content)
