"""A place to drop files."""

from collections.abc import Callable
from typing import Any

import panel as pn

from .component import styled

_PIECE_BYTES = 1_000_000  # well under the limit of one websocket message


def file_drop(
    label: str, on_file: Callable[[str, bytes], None], most_bytes: int, multiple: bool = False, css: str = ""
) -> pn.widgets.FileDropper:
    """`on_file` gets each file's name, with any folders that it was dropped in, and its bytes."""
    dropper = pn.widgets.FileDropper(
        label=label,
        multiple=multiple,
        max_total_file_size=f"{most_bytes // 10**6}MB",
        chunk_size=_PIECE_BYTES,
        previews=[],
        width=None,
        **styled(f"drop {css}", "drop"),
    )

    def hand_on(_: Any) -> None:
        # Taken out, so that memory holds one file at a time. Panel has decoded what was valid UTF-8.
        for name in list(dropper.value):
            content = dropper.value.pop(name)
            on_file(name, content.encode() if isinstance(content, str) else content)

    dropper.param.watch(hand_on, "value")
    return dropper
