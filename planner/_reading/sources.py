"""Turn what the user pointed at into files, and files into bytes."""

from __future__ import annotations

import gzip
import os
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from planner._errors import InputError

from . import limits
from .wording import joined

RESULT_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".json", ".jsonl", ".ndjson", ".eval")
CHUNK_BYTES = 1 << 22


@dataclass(frozen=True)
class Source:
    """`name` is what messages call the file: its path below the folder that all the files share."""

    path: Path
    name: str
    size: int
    found_in_folder: bool


def find_sources(source: object, notes: list[str]) -> list[Source]:
    entries: list[Any] = (
        list(source) if isinstance(source, Iterable) and not isinstance(source, str | bytes) else [source]
    )
    if not entries or not all(isinstance(entry, str | os.PathLike) and os.fspath(entry) for entry in entries):
        raise InputError("Give the results as a path, a list of paths, a folder or one pandas DataFrame.")
    paths = [Path(os.path.abspath(os.path.expanduser(entry))) for entry in entries]
    files: list[tuple[Path, bool]] = []
    seen = set(paths)
    for entry, path in zip(entries, paths, strict=True):
        if os.path.isdir(path):
            inside = [file for file in _result_files(path, notes) if file not in seen]
            seen.update(inside)
            files += [(file, True) for file in inside]
        elif os.path.isfile(path):
            files.append((path, False))
        else:
            raise InputError(f"There is no file or folder at {entry}. Check the name and the current folder.")
    try:
        root = Path(os.path.commonpath([path.parent for path, _ in files]))
    except ValueError:  # The files are on different Windows drives.
        return [Source(path, path.as_posix(), path.stat().st_size, found) for path, found in files]
    return [
        Source(path, path.relative_to(root).as_posix(), path.stat().st_size, found) for path, found in files
    ]


def _result_files(folder: Path, notes: list[str]) -> list[Path]:
    found: list[Path] = []
    others: list[Path] = []
    for path in _walk(folder, folder):
        is_result = path.name.lower().removesuffix(".gz").endswith(RESULT_SUFFIXES)
        (found if is_result else others).append(path)
        if len(found) + len(others) > limits.MAX_FILES:
            raise InputError(
                f"The folder {folder.name} holds more than {limits.MAX_FILES:,} files, which is the limit. "
                "Name the result files, or the folder that holds only them."
            )
    if not found:
        raise InputError(
            f"The folder {folder.name} has no result files ({', '.join(RESULT_SUFFIXES)}). "
            "Name another folder, or the file itself if it has another extension."
        )
    if others:
        notes.append(f"Left out other kinds of file: {joined(path.name for path in others)}.")
    return found


def _walk(folder: Path, top: Path) -> Iterator[Path]:
    if len(folder.relative_to(top).parts) > limits.MAX_FOLDER_DEPTH:
        raise InputError(
            f"The folder {top.name} is nested more than {limits.MAX_FOLDER_DEPTH} deep, which is the limit. "
            "Name the result files, or a folder nearer to them."
        )
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise _unreadable(folder.name, error) from None
    for path in entries:
        if path.name.startswith((".", "~$", "__MACOSX")):  # Hidden files, and Excel's lock files.
            continue
        if os.path.isfile(path):
            yield path
        elif os.path.isdir(path) and not path.is_symlink():
            yield from _walk(path, top)


def first_bytes(source: Source) -> bytes:
    try:
        with source.path.open("rb") as stream:
            return stream.read(8)
    except OSError as error:
        raise _unreadable(source.name, error) from None


def load_bytes(source: Source) -> bytes:
    limits.check_size(source.name, source.size)
    try:
        if not first_bytes(source).startswith(b"\x1f\x8b"):
            return source.path.read_bytes()
        with gzip.open(source.path) as stream:
            return unpack(stream, source.name)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise damaged(source.name) from None
    except OSError as error:
        raise _unreadable(source.name, error) from None


def unpack(stream: IO[bytes] | gzip.GzipFile, name: str) -> bytes:
    """Read a decompressing stream, stopping at the limit whatever size the archive claims."""
    chunks, size = [], 0
    while chunk := stream.read(CHUNK_BYTES):
        size += len(chunk)
        limits.check_size(name, size)
        chunks.append(chunk)
    return b"".join(chunks)


def damaged(name: str) -> InputError:
    return InputError(f"{name} is cut short or damaged. Copy or export it again, once it is fully written.")


def _unreadable(name: str, error: OSError) -> InputError:
    return InputError(
        f"{name} cannot be opened: {error.strerror}. Check its permissions, and close it elsewhere."
    )
