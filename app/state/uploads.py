"""One tab's result files, in a temporary folder, added a few at a time."""

import shutil
import tempfile
from pathlib import Path, PurePosixPath

from planner._errors import InputError
from planner._reading import MAX_UPLOAD_BYTES


class Uploads:
    def __init__(self) -> None:
        self._folder: Path | None = None
        self._sizes: dict[tuple[str, ...], int] = {}
        self.left_out: set[str] = set()  # of `entries`
        self.fresh: set[str] = set()  # of `entries`: those not yet read

    @property
    def entries(self) -> dict[str, int]:
        """The files and folders as they were dropped, each with how many files it holds; 0 for a file."""
        counts: dict[str, int] = {}
        for top, *below in self._sizes:
            counts[top] = counts.get(top, 0) + bool(below)
        return counts

    @property
    def paths(self) -> list[Path]:
        folder = self._folder
        return [folder / name for name in self.entries if name not in self.left_out] if folder else []

    def add(self, name: str, content: bytes) -> bool:
        """`name` may have folders in it. Returns whether it took the place of a different file."""
        # The name is the browser's word, and must not lead out of the folder.
        parts = tuple(part for part in PurePosixPath(name.replace("\\", "/")).parts if part.strip("/. "))
        parts = tuple(part.replace(":", "_") for part in parts) or ("unnamed",)
        if sum(self._sizes.values()) - self._sizes.get(parts, 0) + len(content) > MAX_UPLOAD_BYTES:
            raise InputError(
                f"{parts[-1]} was left out: the files would be over {MAX_UPLOAD_BYTES // 10**6} MB. "
                "Remove some, or use “planner pilot” in a terminal and open the plan that it saves."
            )
        try:
            self._folder = self._folder or Path(tempfile.mkdtemp(prefix="eval-planner-"))
            path = self._folder.joinpath(*parts)
            replaces = path.is_file() and path.read_bytes() != content
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise InputError(
                f"{parts[-1]} could not be stored: {cause}. Check its name, and the free disk space."
            ) from None
        self._sizes[parts] = len(content)
        self.left_out.discard(parts[0])
        self.fresh.add(parts[0])
        return replaces

    def clear(self) -> None:
        if self._folder is not None:
            shutil.rmtree(self._folder, ignore_errors=True)
        self._folder, self._sizes, self.left_out, self.fresh = None, {}, set(), set()
