"""Writing a file so that a failure leaves the old one whole."""

import os
import shutil
from pathlib import Path

from ._errors import InputError


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    target = Path(os.path.realpath(Path(path).expanduser()))
    draft = target.with_name(f".{os.urandom(8).hex()}.part")
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"Cannot write {path}: it is not an ordinary file. Name a file instead.")
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        fix = (
            "Create its folder first"
            if isinstance(error, FileNotFoundError)
            else "Fix that, or choose another path"
        )
        raise InputError(
            f"Cannot write {path}: {error.strerror or error}. {fix}; nothing was changed."
        ) from error
