"""Serves the app."""

import asyncio
import errno
import signal
import threading
import warnings
import webbrowser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import panel as pn
from bokeh.models import CustomJS
from panel.io.resources import LOCAL_DIST
from panel.io.server import Server, get_server
from tornado.websocket import WebSocketClosedError

from planner._errors import InputError

from .delivery import to_document
from .hosts import EVERY_INTERFACE, Hosts, in_url
from .state.link_reading import read_link
from .state.session import Session
from .views.page import Page
from .widgets.browser import Browser

USUAL_PORT = 5006
_PORTS_TO_TRY = 100
_ON_CONNECTION_LOST = """
document.getElementById("offline").hidden = false;
document.querySelector("main").inert = true;
"""

_open_sessions: set[Session] = set()


def serve(
    *,
    host: str = "127.0.0.1",
    port: int | None = None,
    open_browser: bool = True,
    allow_hosts: Iterable[str] = (),
) -> None:
    """Serve the app at `/` until Ctrl-C. With no port, it takes 5006 or the next free one."""
    if port is not None and not 1 <= port <= 65535:
        raise InputError(f"port is {port}, but must be from 1 to 65535. Leave it out to take a free one.")
    hosts = Hosts(host, allow_hosts)
    pn.extension("filedropper")
    # The browser describes in full, at its first event, each component that was added after loading.
    warnings.filterwarnings("ignore", "reference already known")
    asyncio.run(_run(host, port, hosts, open_browser))


async def _run(host: str, port: int | None, hosts: Hosts, open_browser: bool) -> None:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    loop.set_exception_handler(_report_unless_tab_closed)
    server = _listening(host, port, hosts)
    hosts.guard(server._tornado)  # noqa: SLF001  (Bokeh has no public name for it)
    # Set after Panel's own, which in some versions stops the loop before uploads can be removed.
    on_main_thread = threading.current_thread() is threading.main_thread()
    for number in (signal.SIGINT, signal.SIGTERM) * on_main_thread:
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopping.set))
    server.start()
    address = f"http://{in_url('localhost' if host in EVERY_INTERFACE else host)}:{server.port}/"
    print(f"The planner is running at {address} (Ctrl-C stops it)", flush=True)
    if open_browser:  # in a thread, since a terminal browser does not return
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    try:
        await stopping.wait()
    finally:
        server.unlisten()
        for session in list(_open_sessions):
            _close(session)
        if on_main_thread:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _report_unless_tab_closed(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """A tab that is closed with an update on its way is no fault, and should print no traceback."""
    if not isinstance(context.get("exception"), WebSocketClosedError):
        loop.default_exception_handler(context)


def _listening(host: str, port: int | None, hosts: Hosts) -> Server:
    ports = range(USUAL_PORT, USUAL_PORT + _PORTS_TO_TRY) if port is None else [port]
    for candidate in ports:
        try:
            return get_server(
                {"/": _open_tab},
                port=candidate,
                address=host,
                websocket_origin=hosts.origins(candidate),
                title="Eval planner",
                location=False,
            )
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise InputError(
                    f"Cannot serve on {host}, port {candidate}: {error.strerror or error}. "
                    "Give a host that is this machine's and a port above 1023, or leave them out."
                ) from None
    taken = f"Port {port} is" if port else f"Ports {ports[0]} to {ports[-1]} are all"
    raise InputError(
        f"{taken} in use on {host}. Name another with --port" + ", or leave it out." * bool(port)
    )


def _close(session: Session) -> None:
    _open_sessions.discard(session)
    session.closing.close()


def _open_tab() -> pn.Template:
    document = pn.state.curdoc
    assert document is not None
    # Panel sets this only when it serves the page. A socket that connects late gets a session that was never
    # served, whose stylesheets would otherwise come from Panel's CDN.
    document.template_variables["dist_url"] = LOCAL_DIST
    query = {
        key: [value.decode(errors="replace") for value in values]
        for key, values in pn.state.session_args.items()
    }
    session: Session = Session(*read_link(query), to_document(document, lambda: session in _open_sessions))
    _open_sessions.add(session)
    pn.state.on_session_destroyed(lambda _: _close(session))
    # A restarted server no longer knows this tab, so the page asks to be reloaded instead.
    document.config.update(reconnect_session=False, notify_connection_status=False)
    document.js_on_event("connection_lost", CustomJS(code=_ON_CONNECTION_LOST))
    template = pn.Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    template.add_panel("page", Page(session, Browser(session, owns_page=True)).layout)
    return template
