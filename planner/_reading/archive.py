"""Zip archives, including the zstd entries that Python's zipfile cannot open before 3.14."""

from __future__ import annotations

import io
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import zstandard

from . import limits
from .sources import Source, damaged, unpack

ZSTANDARD_METHOD = 93
# An entry's own header: fixed fields, then the lengths of its name and its extra field.
LOCAL_HEADER = struct.Struct("<26xHH")
DAMAGE = (zipfile.BadZipFile, zlib.error, zstandard.ZstdError, struct.error, EOFError, OSError, UnicodeError)


class Archive:
    def __init__(self, stream: IO[bytes], name: str) -> None:
        self.name = name
        self._stream = stream
        self._zip = zipfile.ZipFile(stream)
        # Of entries with one name, the last is the current one.
        self.entries = {entry.filename: entry for entry in self._zip.infolist()}

    def check_size(self, names: list[str]) -> None:
        limits.check_size(self.name, sum(self.entries[name].file_size for name in names))

    def read(self, name: str) -> bytes:
        entry = self.entries[name]
        self.check_size([name])
        if entry.flag_bits & 1 or entry.compress_type not in (
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
            ZSTANDARD_METHOD,
        ):
            raise damaged(self.name)
        if entry.compress_type != ZSTANDARD_METHOD:
            with self._zip.open(entry) as stream:
                return unpack(stream, self.name)
        self._stream.seek(entry.header_offset)
        self._stream.seek(sum(LOCAL_HEADER.unpack(self._stream.read(LOCAL_HEADER.size))), io.SEEK_CUR)
        limits.check_size(self.name, entry.compress_size)
        packed = self._stream.read(entry.compress_size)
        data = unpack(zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True), self.name)
        if len(data) != entry.file_size or zlib.crc32(data) != entry.CRC:
            raise damaged(self.name)
        return data


@contextmanager
def open_archive(source: Source) -> Iterator[Archive]:
    try:
        with source.path.open("rb") as stream:
            yield Archive(stream, source.name)
    except (*DAMAGE, NotImplementedError):
        raise damaged(source.name) from None
