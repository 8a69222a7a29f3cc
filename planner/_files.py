"""Writing a file so that a failure leaves the old one whole, and no input is ever lost."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

from ._errors import InputError
from ._wording import files as say

FilePath: TypeAlias = str | os.PathLike[str]

# What this process has read. A pilot, a plan or a table does not know which files it came from.
_inputs: set[tuple[int, ...]] = set()


def _identity(path: FilePath) -> tuple[int, ...] | None:
    """The same under every name and link. Size and time tell it from a later file in its place."""
    try:
        found = Path(path).expanduser().stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns


def protect(paths: Iterable[FilePath]) -> None:
    _inputs.update(filter(None, map(_identity, paths)))


def check_not_input(path: FilePath) -> None:
    if _identity(path) in _inputs:
        raise InputError(say.is_an_input(str(path)))


def write_whole(path: FilePath, content: bytes, over_input: bool = False) -> None:
    if not over_input:
        check_not_input(path)
    target = Path(os.path.realpath(Path(path).expanduser()))
    draft = target.with_name(f".{os.urandom(8).hex()}.part")
    try:
        if target.exists() and not target.is_file():
            raise InputError(say.not_an_ordinary_file(str(path)))
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        no_folder = isinstance(error, FileNotFoundError)
        raise InputError(say.cannot_write(str(path), str(error.strerror or error), no_folder)) from error
