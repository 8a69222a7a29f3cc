"""Bytes as text, in whichever usual encoding they were saved."""

import chardet

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What spreadsheets and editors save as "ANSI" around the world.
LEGACY = ("cp1252", "cp1250", "cp1251", "cp932", "cp949", "gb18030", "big5")


def encoding_of(data: bytes) -> str:
    """Binary data has none, and so fails to decode as UTF-8."""
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=UNICODE + LEGACY)
    return (found["encoding"] or "utf-8").lower()


def decode(data: bytes) -> str:
    """Raises UnicodeError if it is not text."""
    return data.decode(encoding_of(data))
