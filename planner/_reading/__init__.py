"""Read result files: bytes, then a table or a log, then scored rows, then one `Results`."""

from .limits import MAX_UPLOAD_BYTES
from .options import LIST_OPTIONS, READ_OPTIONS
from .read import read_results
from .results import Results

__all__ = ["LIST_OPTIONS", "MAX_UPLOAD_BYTES", "READ_OPTIONS", "Results", "read_results"]
