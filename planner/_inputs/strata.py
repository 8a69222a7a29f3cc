"""Strata and their weights: checked, read as people type them, and spelled back."""

import json
import numbers
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import numpy as np

from .._catalog.declaration import MAX_SCORE, MAX_STRATA
from .._errors import InputError
from .._wording import strata as say

_AMOUNT = r"[-+−]?\$?[\d.][\d.e+-]*\s*(?:%|pts?|pp|points?)?"
# A name may hold a comma or an equals sign, so an entry ends at its amount. Quotes settle any doubt.
_ENTRY = re.compile(
    rf'\s*("(?:[^"\\]|\\.)*"|.+?)\s*=\s*({_AMOUNT})((?:\s*:\s*[\w -]+=\s*{_AMOUNT})*)\s*(?:[,;\n]|$)', re.I
)
_LONGEST = 100_000  # characters


def check_weights(name: str, weights: Any, zero_allowed: bool = True) -> dict[str, float]:
    """As given, not rescaled. `name` is the keyword that holds them."""
    checked = {}
    for stratum, weight in entries_of(name, weights).items():
        is_number = isinstance(weight, numbers.Real | Decimal) and not isinstance(weight, bool | np.bool_)
        if not (is_number and weight == weight and 0 <= weight <= MAX_SCORE and (zero_allowed or weight > 0)):
            raise InputError(say.bad_weight(name, stratum, repr(weight), zero_allowed))
        checked[stratum] = float(weight)
    if not any(checked.values()):
        raise InputError(say.no_weight(name))
    return checked


def entries_of(name: str, strata: Any) -> dict[str, Any]:
    """By each stratum's name, as text. A pandas Series will do."""
    if not hasattr(strata, "items") or not len(strata):
        raise InputError(say.not_weights(name, repr(strata)))
    if len(strata) > MAX_STRATA:
        raise InputError(say.too_many_strata(name, len(strata), MAX_STRATA))
    return _by_name(name, [(str(stratum).strip(), value) for stratum, value in strata.items()])


def _by_name(name: str, entries: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for stratum, value in entries:
        if not stratum or stratum in found:
            raise InputError(say.bad_stratum_name(name, stratum))
        found[stratum] = value
    return found


def split_entries(name: str, text: str) -> dict[str, dict[str, str]]:
    """`legal=10%:accuracy=70%` gives the texts of that stratum's "weight" and "accuracy"."""
    entries: list[tuple[str, Any]] = []
    place, text = 0, text.strip()
    while place < len(text) or not entries:
        found = _ENTRY.match(text, place) if len(text) <= _LONGEST else None
        if found is None or (re.search(r"=[^,;]*[,;]", found[1]) is not None and found[1][0] != '"'):
            raise InputError(say.not_weights(name, repr(text[:200])))
        own = (part.split("=") for part in found[3].split(":")[1:])
        texts = {re.sub("[ -]", "_", key.strip().lower()): value.strip() for key, value in own}
        entries.append((_unquoted(found[1]), {"weight": found[2].strip()} | texts))
        place = found.end()
    return _by_name(name, entries)


def _unquoted(name: str) -> str:
    return re.sub(r"\\(.)", r"\1", name[1:-1]).strip() if name[0] == name[-1] == '"' else name


def weights_in(name: str, texts: Mapping[str, str]) -> dict[str, float]:
    """Beside a percentage, a bare number above 1 is one too."""
    has_percent, weights = any(text.endswith("%") for text in texts.values()), {}
    for stratum, text in texts.items():
        try:
            amount = Decimal(text.removesuffix("%").strip())
        except ArithmeticError:
            raise InputError(say.bad_weight(name, stratum, repr(text), True)) from None
        if has_percent and amount == 1 and not text.endswith("%"):
            raise InputError(say.weight_in_doubt(name, stratum))
        weights[stratum] = float(
            amount / 100 if text.endswith("%") or (has_percent and amount > 1) else amount
        )
    return weights


def parse_weights(text: str, name: str = "weights") -> dict[str, float]:
    entries = split_entries(name, text)
    if any(len(entry) > 1 for entry in entries.values()):
        raise InputError(say.not_weights(name, repr(text)))
    return weights_in(name, {stratum: entry["weight"] for stratum, entry in entries.items()})


def quoted(stratum: str) -> str:
    return json.dumps(stratum, ensure_ascii=False) if re.search(r'[=,;"]', stratum) else stratum
