"""Errors about one input: its name, its value, or how it was typed."""

import difflib
import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from .._catalog import INPUTS, bounds_of, is_share
from .finding import Sentence
from .names import Names
from .numbers import listed

# Names that other tools use.
_SYNONYMS = {
    "n": "items",
    "power": "target_power",
    "effect": "gap",
    "delta": "gap",
    "mde": "gap",
    "epochs": "runs",
}


def nearest(word: str, known: Iterable[str], names: Names | None = None) -> str:
    """A sentence that suggests the closest known word, or lists them. With `names`, they are inputs."""
    options, spell = list(known), (names or Names()).of
    meant = word.lower() if word.lower() in options else _SYNONYMS.get(word.lower(), word.lower())
    close = difflib.get_close_matches(meant, options, n=1)
    return f"Did you mean {spell(close[0])}?" if close else f"Use one of: {', '.join(map(spell, options))}."


@Sentence
def unknown_question(names: Names, question: Any, known: Sequence[str]) -> str:
    return f"{question!r} is not a question. {nearest(str(question), known)}"


@Sentence
def unknown_input(names: Names, name: str, known: Sequence[str]) -> str:
    return f"There is no input called {name!r}. {nearest(name, known, names)}"


@Sentence
def is_worked_out(names: Names, name: str) -> str:
    return (
        f"{names.lead(name)} is what this question works out. "
        f"Leave it out, or ask {names.question('power')} about that design."
    )


@Sentence
def for_other_questions(names: Names, name: str, question: str, takers: Sequence[str]) -> str:
    return (
        f"{names.lead(name)} is not supported by {names.question(question)}; "
        f"it is for {listed(map(names.question, takers))}. Leave it out."
    )


@Sentence
def not_a_choice(names: Names, name: str, value: Any) -> str:
    choices = listed((names.choice(name, choice) for choice in INPUTS[name].choices), "or")
    return f"{names.lead(name)} is {value!r}, but must be {choices}."


@Sentence
def not_a_flag(names: Names, name: str, value: Any) -> str:
    return f"{names.lead(name)} is {value!r}, but must be True or False."


@Sentence
def not_a_pilot(names: Names, kind: str) -> str:
    return f"pilot is a {kind}, but must be a Pilot. Make one with estimate(read_results(files))."


@Sentence
def not_short_text(names: Names, name: str, most: int) -> str:
    return f"{names.lead(name)} must be text of at most {most} characters."


@Sentence
def not_a_number(names: Names, name: str, value: Any) -> str:
    example = "a fraction such as 0.10" if INPUTS[name].unit in ("percent", "points") else "a number"
    return f"{names.lead(name)} is {value!r}, which is not a number. Give {example}, without quotes."


@Sentence
def not_whole(names: Names, name: str, value: Any, low: int, high: int) -> str:
    return f"{names.lead(name)} is {value!r}, but must be a whole number from {low:,} to {high:,}."


@Sentence
def out_of_range(names: Names, name: str, value: float, graded: bool, only_fractional: bool) -> str:
    spec, (low, high) = INPUTS[name], bounds_of(name, graded)
    is_fraction = is_share(name, graded) or spec.unit == "correlation"
    allowed = f"{'above' if spec.open_low or 0 < low < 1e-9 else 'at least'} {_bound(low, is_fraction)} and "
    allowed += f"{'below' if spec.open_high else 'at most'} {_bound(high, is_fraction)}"
    whole = "a whole number, " * (spec.unit == "count")
    message = f"{names.lead(name)} is {value:,.10g}, but must be {whole}{allowed}."
    if is_fraction and abs(value) > 1 and low <= value / 100 <= high:
        fraction = value / 100
        spelled = f"{fraction:.2f}" if round(fraction, 2) == round(fraction, 12) else f"{fraction:g}"
        message += f" Shares are fractions: for {value:g}%, write {spelled}."
        return message + f" For graded scores, give {names.of('sd_diff')} too." * (name == "gap")
    if only_fractional:
        return f"{message} Try {math.ceil(value):,}."
    if name == "icc" and -1 <= value < 0:
        return f"{message} A negative estimate is noise: plan with 0."
    if name == "clusters" and value == 1:
        return (
            f"{message} One cluster gives no error bar; if the items are independent, "
            f"leave {names.of(name)} out."
        )
    return message


def _bound(bound: float, is_fraction: bool) -> str:
    if abs(bound) < 1e-9:
        return "0"
    return f"{bound:g} ({100 * bound:g}%)" if is_fraction else f"{bound:,.0f}"


@Sentence
def unreadable_number(names: Names, name: str, text: str) -> str:
    unit = INPUTS[name].unit
    example = {"percent": "10%, 10pt or 0.10", "points": "10%, 10pt or 0.10", "count": "200 or 1,200"}
    return (
        f"{names.lead(name)} {text!r} is not a number. "
        f"Write it like {example.get(unit, '0.3 or 2')}, with a point for decimals."
    )


@Sentence
def takes_no_unit(names: Names, name: str, text: str) -> str:
    return f"{names.lead(name)} {text} takes no unit. Write a plain number."


@Sentence
def share_in_doubt(
    names: Names, name: str, text: str, amount: Decimal, beside: tuple[str, str] | None
) -> str:
    other = f" beside {names.of(beside[0])} {beside[1]}" if beside else ""
    return (
        f"{names.lead(name)} {text}{other} could mean two things. "
        f"Write {names.of(name)} {amount.normalize():f}% "
        f"or {names.of(name)} {(amount * 100).normalize():f}%."
    )


@Sentence
def scales_mixed(names: Names, name: str, text: str, beside: tuple[str, str]) -> str:
    return (
        f"{names.lead(name)} {text} beside {names.of(beside[0])} {beside[1]} could mean two things. "
        f"Write both as percentages ({names.of(name)} {text}%), "
        "or both as plain numbers in the score's own units."
    )


@Sentence
def score_in_doubt(names: Names, name: str, text: str, amount: Decimal) -> str:
    own = names.of(name)
    return (
        f"With graded scores, {own} is in the score's own units, so {text} could mean two things. "
        f"Write {own} {amount.normalize():f} or {own} {(amount / 100).normalize():f}."
    )


@Sentence
def not_a_share(names: Names, name: str, text: str) -> str:
    return (
        f"{names.lead(name)} is {text!r}, which is not clearly a share. Write it with a percent "
        "sign, as in 2%."
    )
