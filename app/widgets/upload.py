"""A place to drop files. They arrive in pieces and go straight to disk, byte for byte."""

import base64
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import param

from ..state.session import Session
from .component import Component


class Upload(Component):
    _esm = "upload.js"
    prompt = param.String()
    multiple = param.Boolean()
    most_bytes = param.Integer()
    if_too_large = param.String()

    def __init__(self, session: Session, on_files: Callable[[list[Path]], None], **params: Any) -> None:
        super().__init__(css_classes=["upload"], **params)
        self._on_files = on_files
        self._folder: Path | None = None
        self._paths: list[Path] = []
        self._received = 0
        session.closing.callback(self._discard)

    def _discard(self) -> None:
        if self._folder is not None:
            shutil.rmtree(self._folder, ignore_errors=True)
        self._folder, self._paths, self._received = None, [], 0

    def _handle_msg(self, data: Any) -> None:
        """Each step is answered, with what went wrong or with nothing; the browser waits for that."""
        try:
            problem = self._take(data)
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            problem = f"The file could not be stored: {cause}. Check its name, and the free disk space."
        self._send_msg({"problem": problem})

    def _take(self, step: dict[str, Any]) -> str:
        if "names" in step:
            names = [Path(name.replace("\\", "/")).name for name in step["names"]]
            if len({name.casefold() for name in names}) < len(names):
                return "Two of the files have the same name. Rename one, then choose them again."
            self._discard()
            self._folder = Path(tempfile.mkdtemp(prefix="eval-planner-"))
            self._paths = [self._folder / name for name in names]
            for path in self._paths:
                path.touch()
        elif "base64" in step:
            piece = base64.b64decode(step["base64"])
            self._received += len(piece)
            if self._received > self.most_bytes:
                return "The files grew past the limit while they were being sent. Choose them again."
            with self._paths[step["file"]].open("ab") as file:
                file.write(piece)
        else:
            self._on_files(self._paths)
        return ""
