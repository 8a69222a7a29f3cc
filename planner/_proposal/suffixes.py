"""Choosing a format by a file's suffix."""

import os
from collections.abc import Mapping
from pathlib import Path

from .._errors import InputError
from .._wording import files as say


def suffix_of(path: object, formats: Mapping[str, str], kind: str) -> str:
    if not isinstance(path, str | os.PathLike):
        example = f"{kind}{next(iter(formats))}"
        raise InputError(say.not_a_path(type(path).__name__, example))
    return checked_suffix(Path(path).suffix, formats, kind)


def checked_suffix(suffix: str, formats: Mapping[str, str], kind: str) -> str:
    if suffix.lower() in formats:
        return suffix.lower()
    raise InputError(say.unknown_suffix(kind, suffix, formats))
