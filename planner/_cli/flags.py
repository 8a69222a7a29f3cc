"""Flags made from the declared inputs, and read back into them."""

from collections.abc import Iterable, Mapping
from typing import Any

import click

from .._catalog import INPUTS
from .._errors import InputError
from .._inputs.typed import parse_typed
from .._wording.names import flag_of
from .._wording.numbers import show
from .help import OutputOption

_METAVARS = {
    "count": "N",
    "percent": "SHARE",
    "points": "POINTS",
    "money": "AMOUNT",
    "text": "TEXT",
    "strata": "NAME=WEIGHT,…",
}
SHARES_HELP = "Write a share as 10%, 10pt or 0.10; a bare number above 1 is a percentage."


def input_flags(names: Iterable[str], hidden: bool = False) -> list[click.Parameter]:
    flags: list[click.Parameter] = []
    for name in names:
        spec, flag = INPUTS[name], flag_of(name)
        default = "" if not spec.default else f"  [default: {show(name, spec.default)}]"
        if spec.unit == "flag":
            flags.append(
                click.Option(
                    [f"{flag}/--no-{flag[2:]}"], default=None, help=spec.help + default, hidden=hidden
                )
            )
        elif spec.unit != "pilot":
            metavar = "|".join(map(str, spec.choices)) or _METAVARS.get(spec.unit, "NUMBER")
            flags.append(
                click.Option([flag], metavar=metavar, multiple=True, help=spec.help + default, hidden=hidden)
            )
    return flags


def json_flag() -> click.Option:
    return OutputOption(["--json", "as_json"], is_flag=True, help="Print JSON instead of words.")


def measure_flag() -> click.Option:
    text = "What to score: mean, f1, macro-f1, auc, pass@K or pass^K, with a number for K."
    return click.Option(["--measure"], metavar="NAME", default="mean", show_default=True, help=text)


def from_flag(what: str = "Start from a plan file; flags override it.") -> click.Option:
    return click.Option(["--from", "plan_file"], metavar="PLAN.toml", help=what)


def output_flag(what: str, required: bool = False) -> click.Option:
    return OutputOption(["-o", "--output"], metavar="FILE", required=required, help=what)


def typed_texts(options: Mapping[str, Any]) -> dict[str, list[str]]:
    """The inputs among a command's options, as they were typed."""
    texts = {}
    for name, value in options.items():
        if name in INPUTS and value not in (None, ()):
            texts[name] = [str(value)] if isinstance(value, bool) else list(dict.fromkeys(value))
            if len(texts[name]) > 1:
                raise InputError(
                    f"{flag_of(name)} is given twice, as {texts[name][0]} and {texts[name][1]}. Keep one."
                )
    return texts


def typed_inputs(options: Mapping[str, Any], known: Mapping[str, Any]) -> dict[str, Any]:
    return {name: values[0] for name, values in parse_typed(typed_texts(options), known).items()}
