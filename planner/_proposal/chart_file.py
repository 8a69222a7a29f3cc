"""The picture beside a Markdown report. GitHub and most wikis do not show one that is embedded."""

import itertools
import os
from collections.abc import Iterator
from pathlib import Path

MAKER = "eval-planner"  # in the picture's metadata, so that a later report may replace it
_SIGNATURE = b"tEXtSoftware\0" + MAKER.encode()
_HEADER_BYTES = 200


def chart_paths(report: str | os.PathLike[str]) -> Iterator[Path]:
    """NAME-chart.png, NAME-chart-2.png and so on, without the names that other files have."""
    document = Path(report).expanduser()
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    paths = (document.with_name(f"{document.stem}-chart{ending}.png") for ending in endings)
    return (path for path in paths if not os.path.lexists(path) or _is_ours(path))


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return _SIGNATURE in file.read(_HEADER_BYTES)
    except OSError:
        return False
