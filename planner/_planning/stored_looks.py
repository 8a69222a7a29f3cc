"""The looks that a plan file records."""

from collections.abc import Sequence
from typing import Any, get_type_hints

import tomli_w

from .._engine.sequential import FAR
from .._errors import InputError
from .._study.batches import Taken
from .._wording import looks as say

_TYPES = get_type_hints(Taken)


def looks_toml(taken: Sequence[Taken]) -> str:
    tables = (
        tomli_w.dumps({name: value for name, value in look._asdict().items() if value != ""})
        for look in taken
    )
    return "".join(
        f"# Recorded by planner next. Its test depends on this.\n[[look]]\n{table}\n" for table in tables
    )


def looks_from(tables: Any) -> tuple[Taken, ...]:
    try:
        taken = tuple(Taken(**table) for table in tables)
    except TypeError:
        raise InputError(say.record_damaged()) from None
    sizes = [0, *(look.items for look in taken)]
    typed = all(type(getattr(look, name)) is kind for look in taken for name, kind in _TYPES.items())
    if not (
        typed
        and sizes == sorted(set(sizes))
        and all(-FAR <= look.futility_z <= look.success_z <= FAR and look.looks_left >= 0 for look in taken)
    ):
        raise InputError(say.record_damaged())
    return taken


def continues(taken: Sequence[Taken], earlier: Sequence[Taken]) -> bool:
    """Whether these looks begin with the earlier ones."""
    return [look[:-1] for look in taken[: len(earlier)]] == [look[:-1] for look in earlier]
