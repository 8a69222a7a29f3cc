"""Small pieces of the sentences. Names come from files, so none may carry a control character."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ..numbers import listed

LONGEST_QUOTE = 80
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
NOUNS = {
    "model": "system",
    "truth": "right answer",
    "attempts": "number of runs",
    "judge": "judge's score",
    "judges": "judge",
}


def shown(text: str) -> str:
    return CONTROL.sub(lambda match: ascii(match[0]).strip("'"), text)


def quoted(text: str) -> str:
    return f"'{shown(text[:LONGEST_QUOTE])}{'…' * (len(text) > LONGEST_QUOTE)}'"


def joined(parts: Iterable[str], most: int = 6) -> str:
    first = list(map(shown, parts))
    if len(first) > most:
        first = [*first[:most], f"{len(first) - most:,} more"]
    return listed(first) if first else ""


def listing(names: Iterable[str], most: int = 6) -> str:
    return joined(map(quoted, names), most)


def where(files: Sequence[str]) -> str:
    return joined(dict.fromkeys(files), 3)


def tally(counts: Mapping[str, int]) -> str:
    """For example: 3 'pending' and 1 blank."""
    commonest = sorted(counts.items(), key=lambda pair: -pair[1])
    return joined(f"{count:,} {quoted(text) if text else 'blank'}" for text, count in commonest)


def noun(role: str) -> str:
    return NOUNS.get(role, role)
