"""Bytes in any usual encoding, as UTF-8."""

from __future__ import annotations

import codecs
from itertools import islice

from planner._errors import InputError

BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What Windows saves as "ANSI" around the world, and Excel for Mac.
LEGACY_ENCODINGS = [f"cp{page}" for page in (1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257, 932, 949, 950)]
LEGACY_ENCODINGS += ["gb18030", "mac_roman"]
SAMPLE_BYTES = 4096
CONTROL_BYTES = bytes([*range(1, 9), *range(14, 26)])
FOREIGN_STARTS = {
    b"%PDF": "a PDF",
    b"PAR1": "a Parquet file",
    b"SQLite format": "a database",
    b"<": "HTML or XML",
}


def as_utf8(data: bytes, file: str, notes: list[str]) -> bytes:
    encoding = next((name for mark, name in BYTE_ORDER_MARKS if data.startswith(mark)), None)
    encoding = encoding or _unmarked_utf16(data[:SAMPLE_BYTES])
    if encoding is None:
        _refuse_foreign(data[:SAMPLE_BYTES], file)
        if _is_utf8(data):
            return data.removeprefix(codecs.BOM_UTF8).replace(b"\0", b"")
        encoding = _legacy_encoding(data)
        notes.append(f"Not UTF-8, so read as {encoding}. If names look wrong, save it as UTF-8.")
    try:
        return data.decode(encoding).replace("\0", "").encode()
    except UnicodeError:
        raise InputError(
            f"{file} is cut short, or is not text in one encoding. Save it again as UTF-8."
        ) from None


def _is_utf8(data: bytes) -> bool:
    try:
        return data.isascii() or bool(data.decode())
    except UnicodeDecodeError:
        return False


def _unmarked_utf16(sample: bytes) -> str | None:
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 8 and min(even, odd) < max(even, odd) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _refuse_foreign(sample: bytes, file: str) -> None:
    kind = next((kind for start, kind in FOREIGN_STARTS.items() if sample.startswith(start)), None)
    if kind or len(sample.translate(None, CONTROL_BYTES)) < 0.98 * len(sample):
        raise InputError(
            f"{file} is {kind or 'binary data'}, not a result file that can be read. Use CSV, TSV, .xlsx, "
            "JSON, JSON Lines, or the output of Inspect, lm-evaluation-harness or promptfoo."
        )


def _legacy_encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    sample = b"\n".join(islice((line for line in data.splitlines() if not line.isascii()), 200))
    matches = from_bytes(sample, cp_isolation=LEGACY_ENCODINGS)
    best = matches.best()
    # A few accents fit many code pages equally well, and the Western one is by far the commonest.
    if best is None or any(
        "cp1252" in match.could_be_from_charset and match.chaos <= best.chaos for match in matches
    ):
        return "cp1252"
    return best.encoding
