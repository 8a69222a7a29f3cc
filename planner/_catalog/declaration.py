"""The form in which an input is declared."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Literal, NamedTuple, TypeAlias

MAX_ITEMS = 10_000_000
MAX_RUNS = 10_000
MAX_STRATA = 200
MAX_PROMPTS = 1000
MAX_SCORE = 1e12
SMALLEST = 1e-12  # below this, a gap, margin or SD is rounding error

Unit: TypeAlias = Literal[
    "count",  # a whole number
    "number",
    "percent",  # a share, held as a fraction
    "points",  # a difference of shares, held as a fraction; with graded scores, in the score's units
    "correlation",
    "score",  # in a graded score's own units
    "money",
    "choice",
    "flag",
    "text",
    "pilot",
    "strata",
]
# Where the noise comes from, beyond clusters, items and runs. One stratum is analysed as no strata are.
Scheme: TypeAlias = Literal["plain", "one stratum", "strata", "prompts", "judge"]
# What can be true of a study, and decide whether an input applies to it.
Trait: TypeAlias = Literal[
    "pass/fail",
    "graded",
    "paired",
    "unpaired",
    "margin",
    "test",
    "pilot",
    "no pilot",
    "clusters",
    "runs",
    "strata",
    "weights",
    "prompts",
    "judge",
    "target",
]

COMPARISONS = frozenset({"power", "items", "runs", "clusters", "gap", "cheapest", "prompts"})
ONE_SCORE = frozenset({"interval", "precision"})
EVERY_QUESTION = COMPARISONS | ONE_SCORE
AND_COMPARE = COMPARISONS | {"compare"}  # `compare` takes these too, from the plan or as keywords


class Group(Enum):
    MAIN = auto()
    RUNS = auto()
    CLUSTERS = auto()
    STRATA = auto()
    PROMPTS = auto()
    JUDGE = auto()
    TEST = auto()
    GRADING = auto()
    COSTS = auto()
    SEARCH = auto()
    OTHER = auto()


class Span(NamedTuple):
    """A stretch of a slider. With no step it is logarithmic."""

    low: float
    high: float
    step: float | None = None


@dataclass(frozen=True)
class Input:
    label: str
    unit: Unit
    help: str

    # What it may be.
    low: float = 0.0
    high: float = 1.0
    open_low: bool = False  # the bound itself is not allowed
    open_high: bool = False
    choices: Mapping[Any, str] = field(default_factory=dict)  # each with its label

    # When it applies.
    questions: Set[str] = COMPARISONS
    only_with: tuple[Trait, ...] = ()  # without all of these it is refused, and a form hides it
    instead: str = ""  # what to give where it is refused
    matters_with: Trait | None = None  # without this it is taken, and a note says that it had no effect
    guides: str = ""  # it only picks what is assumed for the input of this name
    sets_scale: bool = False  # giving it says that scores are graded

    # What stands in for it.
    default: Any = None
    if_missing: Literal["nothing", "assumed", "refused"] = "nothing"
    by_stratum: bool = False  # a stratum may have its own
    measurable: bool = False  # a pilot can supply it
    searched_up_to: str = ""  # `cheapest` chooses it, up to the input of this name

    # Where it is shown.
    group: Group = Group.OTHER
    leads: bool = False  # it comes first in its group
    # "world" describes the systems or their grading.
    role: Literal["size", "aim", "world", "setting", "other"] = "other"
    in_headline: bool = False  # a verdict states it above its list of what was given
    in_analysis: bool = False  # a table states it apart from its list of what is fixed

    # Its usual values.
    usual: tuple[Any, ...] = ()  # for a table's rows
    around: tuple[float, ...] = ()  # multiples of a plan's own value, which a table around a plan prefers
    slider: tuple[Span, ...] = ()
    example: tuple[Any, Any] | None = None  # where a form starts, for pass/fail and for graded scores
    since_format: int = 1  # the first version of plan files that has it
    often_small: bool = False  # under 1% is plausible, so that a bare 0.5 beside a bare 40 could be either

    @property
    def numeric(self) -> bool:
        return self.unit not in ("choice", "flag", "text", "pilot", "strata")

    @property
    def varies(self) -> bool:
        """Whether it can be a table's rows."""
        return self.numeric or self.unit in ("choice", "flag")

    def lacks(self, traits: Set[Trait]) -> Trait | None:
        """The first thing that a study with these traits lacks for this input; None if it applies."""
        return next((trait for trait in self.only_with if trait not in traits), None)

    def matters(self, traits: Set[Trait]) -> bool:
        return self.lacks(traits) is None and (self.matters_with is None or self.matters_with in traits)


def declared(spec: Input) -> Any:
    return field(default=spec.default, metadata={"input": spec})
