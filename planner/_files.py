"""Writing a file so that a failure leaves the old one whole."""

import os
import shutil
from pathlib import Path

from ._errors import InputError
from ._wording import files as say


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    target = Path(os.path.realpath(Path(path).expanduser()))
    draft = target.with_name(f".{os.urandom(8).hex()}.part")
    try:
        if target.exists() and not target.is_file():
            raise InputError(say.not_an_ordinary_file(str(path)))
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
        no_folder = isinstance(error, FileNotFoundError)
        raise InputError(say.cannot_write(str(path), str(error.strerror or error), no_folder)) from error
