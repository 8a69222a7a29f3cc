"""How a worker thread's result reaches a page."""

import asyncio
from collections.abc import Callable

import panel as pn
from bokeh.document import Document

from .state.latest import Deliver


def to_document(document: Document, is_open: Callable[[], bool]) -> Deliver:
    """For a page on a server."""
    # Not the running loop: from Bokeh 3.10, a page is built on a thread that has none.
    loop = document.session_context.server_context.application_context.io_loop

    def deliver(change: Callable[[], None]) -> None:
        def in_one_message() -> None:
            with pn.io.hold(document):
                change()

        def schedule() -> None:
            if is_open():
                document.add_next_tick_callback(in_one_message)

        # By way of the loop: a callback that another thread adds while Panel holds the document can be lost.
        if is_open():
            loop.add_callback(schedule)

    return deliver


def to_notebook() -> Deliver:
    """For a cell's output, by way of the kernel's event loop. A script has none, and no page to protect."""
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        return lambda change: change()

    def deliver(change: Callable[[], None]) -> None:
        loop.call_soon_threadsafe(change)

    return deliver
