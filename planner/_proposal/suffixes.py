"""Choosing a format by a file's suffix."""

import os
from collections.abc import Mapping
from pathlib import Path

from .._errors import InputError
from .._wording.numbers import listed


def suffix_of(path: object, formats: Mapping[str, str], kind: str) -> str:
    if not isinstance(path, str | os.PathLike):
        example = f"{kind}{next(iter(formats))}"
        raise InputError(f"path is a {type(path).__name__}, but must be a file's name, such as {example!r}.")
    return checked_suffix(Path(path).suffix, formats, kind)


def checked_suffix(suffix: str, formats: Mapping[str, str], kind: str) -> str:
    if suffix.lower() in formats:
        return suffix.lower()
    problem = f"as {suffix!r}" if suffix else "without a suffix, which chooses the format"
    options = listed((f"{known} ({name})" for known, name in formats.items()), "or")
    raise InputError(f"A {kind} cannot be saved {problem}. End the file's name in {options}.")
