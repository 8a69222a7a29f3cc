"""Bytes as text, in whichever usual encoding they were saved."""

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Windows saves as "ANSI" around the world, and Excel for Mac.
_LEGACY = (*(f"cp{page}" for page in (*range(1250, 1258), 932, 949)), "gb18030", "big5", "mac-roman")
# A few accents fit many code pages about equally well, and the Western one is by far the commonest.
_ODDS = {"Windows-1252": 2.5}


def encoding_of(data: bytes) -> str:
    """Binary data has none, and so fails to decode as UTF-8."""
    import chardet

    found = chardet.detect_all(data, True, max_bytes=len(data) + 1, include_encodings=_UNICODE + _LEGACY)
    best = max(found, key=lambda each: each["confidence"] * _ODDS.get(each["encoding"] or "", 1))
    return (best["encoding"] or "utf-8").lower()


def is_unicode(encoding: str) -> bool:
    return encoding.startswith(("utf", "ascii"))


def decode(data: bytes) -> str:
    """Raises UnicodeError if it is not text."""
    return data.decode(encoding_of(data))
