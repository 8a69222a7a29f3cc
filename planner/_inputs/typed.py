"""Numbers as people type them: 10%, 10pt, 0.10, 10, 1,200."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from .._catalog import BY_STRATUM, INPUTS, SPREADS, is_share
from .._errors import InputError
from .._wording import bad_values as say
from .._wording.strata import in_stratum
from .pilot import Pilot
from .strata import quoted, split_entries, weights_in

_NUMBER = re.compile(
    r"(?P<number>[-+]?(?:[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?|\d[\d_]*\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?)"
    r"\s*(?P<suffix>%|pp|pts?|points?)?",
    re.ASCII,
)
_WORDS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def parse_typed(texts: Mapping[str, Sequence[str]], known: Mapping[str, Any]) -> dict[str, list[Any]]:
    """Each input's typed values, read together because one spelling can put another in doubt.

    `known` holds inputs from elsewhere, such as a plan file, which may say that scores are graded.
    """
    spread = _score_spread(texts, known)
    shares = {
        name for name in texts if is_share(name, spread is not None) or INPUTS[name].unit == "correlation"
    }
    if spread is not None:
        _refuse_mixed_scales(texts)
    bare_percentages = [
        (name, text)
        for name in sorted(shares)
        for text in texts[name]
        for amount, suffix in [_split(name, text)]
        if not suffix and abs(amount) > 1
    ]
    return {
        name: [
            _share(name, text, bare_percentages) if name in shares else _other(name, text, spread)
            for text in typed
        ]
        for name, typed in texts.items()
    }


def parse_share(name: str, text: str) -> float:
    """For a share that is not one of a study's inputs."""
    match = _NUMBER.fullmatch(text.strip().lower())
    if not match:
        raise InputError(say.not_a_share(name, text))
    amount = Decimal(re.sub("[,_]", "", match["number"]))
    if amount == 1 and not match["suffix"]:
        raise InputError(say.not_a_share(name, text))
    return float(amount / 100 if match["suffix"] or amount > 1 else amount)


def spell(name: str, value: Any, graded: bool = False) -> str:
    """A value as it is typed, without loss and without doubt."""
    unit = INPUTS[name].unit
    if unit == "strata":
        return ",".join(f"{quoted(stratum)}={_spell_stratum(entry)}" for stratum, entry in value.items())
    if not INPUTS[name].numeric:
        return str(value).lower() if unit == "flag" else str(value)
    exact = Decimal(repr(value))
    if is_share(name, graded):
        return f"{exact.scaleb(2).normalize():f}%"
    return f"{exact.normalize():f}"


def _spell_stratum(entry: Any) -> str:
    own = dict(entry) if isinstance(entry, Mapping) else {"weight": entry}
    weight = f"{Decimal(repr(own.pop('weight'))).normalize():f}"
    return ":".join([weight, *(f"{name}={spell(name, value)}" for name, value in own.items())])


def _strata(name: str, text: str) -> dict[str, Any]:
    """Such as `billing=90%,legal=10%:accuracy=60%:cost_per_item=12`."""
    entries = split_entries(name, text)
    weights = weights_in(name, {stratum: own.pop("weight") for stratum, own in entries.items()})
    if not any(entries.values()):
        return weights
    found = {}
    for stratum, own in entries.items():
        try:
            typed = parse_typed({key: [value] for key, value in own.items() if key in BY_STRATUM}, {})
        except InputError as error:
            raise InputError(in_stratum(stratum, error.finding)) from None
        found[stratum] = (
            {"weight": weights[stratum]} | own | {key: values[0] for key, values in typed.items()}
        )
    return found


def _score_spread(texts: Mapping[str, Sequence[str]], known: Mapping[str, Any]) -> float | None:
    """The largest SD of a graded score; None for pass/fail scores."""
    strata = _strata("strata", texts["strata"][0]) if texts.get("strata") else known.get("strata") or {}
    pilot = known.get("pilot")
    spreads: list[Any] = [
        float(_other(name, text, 0.0)) for name in SPREADS for text in texts.get(name, ())
    ] or [
        *(known.get(name) for name in SPREADS),
        # F1, AUC and pass@K are shares, however the engine sees them.
        pilot.sd_diff if isinstance(pilot, Pilot) and pilot.measure == "mean" else None,
    ]
    spreads += [own.get(name) for own in strata.values() if isinstance(own, Mapping) for name in SPREADS]
    return max((spread for spread in spreads if isinstance(spread, int | float)), default=None)


def _refuse_mixed_scales(texts: Mapping[str, Sequence[str]]) -> None:
    """With graded scores, 20% says that they run from 0 to 1, and a bare 5 that they do not."""
    scores = [
        (name, text, *_split(name, text))
        for name in texts
        if INPUTS[name].unit in ("points", "score")
        for text in texts[name]
    ]
    marked = [(name, text) for name, text, _, suffix in scores if suffix == "%"]
    for name, text, amount, suffix in scores:
        if marked and not suffix and abs(amount) >= 1:
            raise InputError(say.scales_mixed(name, text, marked[0]))


def _split(name: str, text: str) -> tuple[Decimal, str]:
    cleaned = text.strip().lower().replace("−", "-")
    match = _NUMBER.fullmatch(cleaned.replace("$", "", 1) if INPUTS[name].unit == "money" else cleaned)
    if not match:
        raise InputError(say.unreadable_number(name, text))
    return Decimal(re.sub("[,_]", "", match["number"])), match["suffix"] or ""


def _share(name: str, text: str, bare_percentages: list[tuple[str, str]]) -> float:
    amount, suffix = _split(name, text)
    if suffix or abs(amount) > 1:
        return float(amount / 100)
    is_one = abs(amount) == 1 and INPUTS[name].unit != "correlation"
    if is_one or (amount and bare_percentages and INPUTS[name].often_small):
        raise InputError(say.share_in_doubt(name, text, amount, None if is_one else bare_percentages[0]))
    return float(amount)


def _other(name: str, text: str, spread: float | None) -> Any:
    spec, word = INPUTS[name], text.strip().lower()
    if spec.unit == "text":
        return text
    if spec.unit == "strata":
        return _strata(name, text)
    if spec.unit == "flag":
        return _WORDS.get(word, text)
    if spec.unit == "choice":
        return next((choice for choice in spec.choices if str(choice) == word), text)
    amount, suffix = _split(name, text)
    if not suffix:
        return float(amount)
    if spec.unit not in ("points", "score"):
        raise InputError(say.takes_no_unit(name, text))
    if suffix == "%" and (spread or 0) <= 1:  # scores that run from 0 to 1
        return float(amount / 100)
    raise InputError(say.score_in_doubt(name, text, amount))
