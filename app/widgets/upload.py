"""A place to drop files."""

import time
from collections.abc import Callable
from typing import Any

import panel as pn

from .component import styled

_PIECE_BYTES = 1_000_000  # well under the limit of one websocket message
_QUIET_SECONDS = 0.5


class FileDrop(pn.widgets.FileDropper):
    """`on_file` gets each file's name, with any folders that it was dropped in, and its bytes."""

    def __init__(
        self, label: str, on_file: Callable[[str, bytes], None], most_bytes: int, css: str = "", **params: Any
    ) -> None:
        params |= {"max_total_file_size": f"{most_bytes // 10**6}MB", **styled(f"drop {css}", "drop")}
        super().__init__(label=label, chunk_size=_PIECE_BYTES, previews=[], width=None, **params)  # type: ignore[no-untyped-call, unused-ignore]
        self._on_file, self._last_piece = on_file, 0.0

    @property
    def is_receiving(self) -> bool:
        """Nothing marks the end of a drop, whose files arrive one by one."""
        return time.monotonic() - self._last_piece < _QUIET_SECONDS

    def _process_event(self, event: Any) -> None:
        self._last_piece = time.monotonic()
        super()._process_event(event)
        # Taken out, so that they do not stay in memory. Panel has decoded what was valid UTF-8.
        for name in list(self.value):
            content = self.value.pop(name)
            self._on_file(name, content.encode() if isinstance(content, str) else content)
