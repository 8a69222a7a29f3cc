"""A short record of each item's scores, to tell at the next look whether they are still the same."""

import base64
import binascii
import hashlib
from collections.abc import Sequence

from .._errors import InputError
from .._wording import looks as say
from .pairing import System

MOST_ITEMS = 20_000  # of a larger eval a sample is kept, so that the plan file stays small
_ID_BYTES, _SCORE_BYTES = 6, 3


def _digest(text: str, size: int) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=size).digest()


def _marks(ids: Sequence[str], baseline: System, candidate: System) -> dict[bytes, tuple[bytes, str]]:
    columns = (ids, *(column.tolist() for each in (baseline, candidate) for column in (each.runs, each.mean)))
    return {
        _digest(name, _ID_BYTES): (
            _digest(" ".join(f"{value + 0.0:.9g}" for value in scores), _SCORE_BYTES),
            name,
        )
        for name, *scores in zip(*columns, strict=True)
    }


def fingerprint(ids: Sequence[str], baseline: System, candidate: System) -> str:
    marks = sorted(_marks(ids, baseline, candidate).items())[:MOST_ITEMS]
    return base64.b64encode(b"".join(key + scores for key, (scores, _) in marks)).decode()


def differences(
    recorded: str, ids: Sequence[str], baseline: System, candidate: System
) -> tuple[int, list[str]]:
    """How many of the recorded items are missing, and which have other scores."""
    try:
        content = base64.b64decode(recorded, validate=True)
    except (binascii.Error, ValueError):
        raise InputError(say.record_damaged()) from None
    marks, missing, changed = _marks(ids, baseline, candidate), 0, []
    for start in range(0, len(content), _ID_BYTES + _SCORE_BYTES):
        found = marks.get(content[start : start + _ID_BYTES])
        missing += found is None
        if found is not None and not content.startswith(found[0], start + _ID_BYTES):
            changed.append(found[1])
    return missing, sorted(changed)
