"""A file's bytes, unpacked and within the limits."""

from __future__ import annotations

import copy
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import zstandard

from planner._decoding import encoding_of, is_unicode
from planner._errors import InputError
from planner._wording.finding import Finding
from planner._wording.reading import files as say

from .. import limits
from .sources import Source

ZSTANDARD_METHOD = 93
ZIP, GZIP, PARQUET = b"PK\x03\x04", b"\x1f\x8b", b"PAR1"
FOREIGN = {
    b"%PDF": "a PDF",
    b"SQLite format": "a database",
    b"<": "HTML or XML",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
}
DAMAGE = (
    zipfile.BadZipFile,
    gzip.BadGzipFile,
    zlib.error,
    zstandard.ZstdError,
    EOFError,
    NotImplementedError,
)
CHUNK_BYTES = 1 << 22
JSON_START = re.compile(rb"\W*?[\[{]\s*[\[{\"]")


@contextmanager
def opening(source: Source) -> Iterator[io.BufferedReader]:
    try:
        with source.path.open("rb") as stream:
            yield stream
    except DAMAGE:
        raise InputError(say.damaged(source.name)) from None
    except OSError as error:
        raise InputError(say.cannot_open(source.name, error.strerror or str(error))) from None


def entry_bytes(archive: zipfile.ZipFile, name: str, file: str) -> bytes:
    """No more is unpacked than the entry claims to hold."""
    entry = archive.getinfo(name)
    limits.check_size(file, entry.file_size)
    if entry.flag_bits & 1:  # Encrypted.
        raise InputError(say.damaged(file))
    if entry.compress_type != ZSTANDARD_METHOD:
        return archive.read(entry)
    # Inspect splits a large entry into frames, and zipfile's own zstd reads only the first.
    packed: Any = copy.copy(entry)
    packed.compress_type, packed.file_size, packed.CRC = zipfile.ZIP_STORED, entry.compress_size, None
    frames = zstandard.ZstdDecompressor().stream_reader(archive.open(packed), read_across_frames=True)
    if zlib.crc32(data := frames.read(entry.file_size)) != entry.CRC:
        raise InputError(say.damaged(file))
    return data


def text_bytes(stream: io.BufferedReader, file: str, notes: list[Finding]) -> bytes:
    """As UTF-8, which pandas and json read without a copy."""
    data = _unpacked(stream, file)
    if kind := next((kind for start, kind in FOREIGN.items() if data.startswith(start)), None):
        raise InputError(say.foreign_file(file, kind))
    if data.isascii() and b"\0" not in data:
        return data
    encoding = encoding_of(data)
    if not is_unicode(encoding):
        notes.append(say.not_unicode(encoding))
    try:
        pieces = io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
        data = b"".join(piece.encode() for piece in iter(lambda: pieces.read(CHUNK_BYTES), ""))
    except UnicodeError:
        raise InputError(say.not_text(file)) from None
    return data.replace(b"\0", b"")


def count_bytes(data: bytes, byte: bytes) -> int:
    """Several times as fast as `bytes.count`."""
    values, step = np.frombuffer(data, dtype=np.uint8), 1 << 18
    starts = range(0, len(data), step) if byte in data else ()
    return sum(int(np.count_nonzero(values[at : at + step] == byte[0])) for at in starts)


def _unpacked(stream: io.BufferedReader, file: str) -> bytes:
    """Stops as soon as a limit is passed. A line end inside quotation marks does not end a row."""
    packed = stream.peek(2).startswith(GZIP)
    if not packed:
        limits.check_size(file, stream.seek(0, io.SEEK_END))
        stream.seek(0)
        whole = stream.read()
        if count_bytes(whole, b"\n") + count_bytes(whole, b"\r") <= limits.MAX_ROWS:
            return whole
        del whole
        stream.seek(0)
    reader = gzip.GzipFile(fileobj=stream) if packed else stream
    data, rows, quotes = io.BytesIO(), 0, 0
    while chunk := reader.read(CHUNK_BYTES):
        if not data.tell():
            is_json = JSON_START.match(chunk, 0, 1000)
        if is_json:
            rows += chunk.count(b"\n{")
        else:
            pieces = chunk.split(b'"')
            unquoted = b"".join(pieces[quotes % 2 :: 2])
            rows += unquoted.count(b"\n") or unquoted.count(b"\r")
            quotes += len(pieces) - 1
        data.write(chunk)
        limits.check_size(file, data.tell())
        limits.check_rows(file, rows - 1)
    return data.getvalue()
