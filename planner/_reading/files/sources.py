"""Turn what the user pointed at into files."""

from __future__ import annotations

import os
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from planner._errors import InputError
from planner._wording.finding import Finding
from planner._wording.reading import files as say

from .. import limits

RESULT_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".parquet", ".json", ".jsonl", ".ndjson", ".eval")
# Hidden files and Excel's lock files are not results, but deepeval hides its own.
HIDDEN, NOT_HIDDEN = (".", "~$", "__MACOSX"), ".latest_test_run.json"


class Source(NamedTuple):
    """`name` is what messages call the file: its path below the folder that all the files share."""

    path: Path
    name: str
    found_in_folder: bool = True


def paths_in(source: object) -> list[Path]:
    is_several = isinstance(source, Iterable) and not isinstance(source, str | bytes)
    entries: list[Any] = list(source) if is_several and isinstance(source, Iterable) else [source]
    if not entries or not all(isinstance(entry, str | os.PathLike) and os.fspath(entry) for entry in entries):
        raise InputError(say.not_a_source())
    paths = [Path(os.path.abspath(os.path.expanduser(entry))) for entry in entries]
    for entry, path in zip(entries, paths, strict=True):
        if not (os.path.isdir(path) or os.path.isfile(path)):
            raise InputError(say.no_such_file(os.fspath(entry)))
    return paths


def find_sources(paths: list[Path], notes: list[Finding]) -> list[Source]:
    files: list[tuple[Path, bool]] = []
    seen = {_identity(path) for path in paths if path.is_file()}
    for path in paths:
        files += [(f, True) for f in _result_files(path, seen, notes)] if path.is_dir() else [(path, False)]
    try:
        root = os.path.commonpath({os.path.dirname(path) for path, _ in files}).rstrip(os.sep) + os.sep
    except ValueError:  # The files are on different Windows drives.
        root = ""
    times: Counter[str] = Counter()
    sources = []
    for path, found in files:
        times[name := str(path).removeprefix(root).replace(os.sep, "/")] += 1
        sources.append(Source(path, name if times[name] == 1 else f"{name} #{times[name]}", found))
    return sources


def _identity(path: Path) -> object:
    """The same by whichever link it is reached. Some file systems number no files."""
    status = path.stat()
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(path)


def _result_files(folder: Path, seen: set[object], notes: list[Finding]) -> list[Path]:
    found, others, any_results = [], [], False
    for count, path in enumerate(_walk(folder), 1):
        if count > limits.MAX_FILES:
            raise InputError(say.folder_too_full(folder.name, limits.MAX_FILES))
        if not path.name.lower().removesuffix(".gz").endswith(RESULT_SUFFIXES):
            others.append(path.name)
            continue
        any_results = True
        if (identity := _identity(path)) not in seen:
            seen.add(identity)
            found.append(path)
    if not any_results:
        raise InputError(say.folder_has_no_results(folder.name, RESULT_SUFFIXES))
    if others:
        notes.append(say.other_kinds_of_file(others))
    return sorted(found)


def _walk(top: Path) -> Iterator[Path]:
    """Links come last, so that what they lead to keeps its own name."""
    waiting, visited = deque([top]), set()
    while waiting:
        path = waiting.popleft()
        if os.path.isfile(path):
            yield path
        elif os.path.isdir(path) and (identity := _identity(path)) not in visited:
            visited.add(identity)
            if len(path.parts) - len(top.parts) > limits.MAX_FOLDER_DEPTH:
                raise InputError(say.folder_too_deep(top.name, limits.MAX_FOLDER_DEPTH))
            try:
                entries = sorted(os.scandir(path), key=lambda entry: entry.name, reverse=True)
            except OSError as error:
                raise InputError(say.cannot_open(path.name, error.strerror)) from None
            for entry in entries:
                if not entry.name.startswith(HIDDEN) or entry.name == NOT_HIDDEN:
                    (waiting.append if entry.is_symlink() else waiting.appendleft)(path / entry.name)
