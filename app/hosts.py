"""The names under which the app may be reached.

A page on another site can point its own name at this machine. Its Origin then equals its Host, which Tornado
lets through, so the Host itself must be one of ours.
"""

import re
import socket
from collections.abc import Iterable
from html import escape

from tornado.web import Application, RequestHandler

from planner._errors import InputError

EVERY_INTERFACE = ("0.0.0.0", "::")
_ANY_ADDRESS = r"[\d.]+|\[[\da-f:.]+\]"  # an address cannot be pointed elsewhere, as a name can
_NAME_AND_PORT = re.compile(r"(?P<name>[\w-]+(?:\.[\w-]+)*)(?::\d{1,5})?", re.ASCII)
_REFUSAL = """<!doctype html>
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Eval planner: not under this name</title>
<h1>The planner does not answer to the name {name}</h1>
<p>Open the address that it printed when it started. If {name} is yours, as with a proxy, start it with
<code>planner app --allow-host {name}</code>.</p>
"""


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


class Hosts:
    def __init__(self, listening_on: str, further: Iterable[str]) -> None:
        self._further = [each.strip().lower() for each in further]
        self._names = {"127.0.0.1", "localhost", in_url(listening_on).lower()}
        self._any_address = listening_on in EVERY_INTERFACE
        if self._any_address:
            self._names.add(socket.gethostname().lower())
        for each in self._further:
            if not (found := _NAME_AND_PORT.fullmatch(each)):
                raise InputError(
                    f"--allow-host is {each!r}, but must be a name as the address bar shows it, "
                    "such as planner.example.org or planner.example.org:8443."
                )
            self._names.add(found["name"])

    def origins(self, port: int) -> list[str]:
        """Pages that may connect though their Origin is not the Host, as behind a proxy that rewrites it."""
        return [*(f"{name}:{port}" for name in self._names if ":" not in name), *self._further]

    def guard(self, application: Application) -> None:
        """Tornado tries these rules before Bokeh's, for pages, files and sockets alike."""
        ours = "|".join([*map(re.escape, self._names), *[_ANY_ADDRESS] * self._any_address])
        application.add_handlers(f"(?!(?:{ours})$).*", [(".*", _Refusal)])


class _Refusal(RequestHandler):
    def prepare(self) -> None:
        self.set_status(403)
        self.finish(_REFUSAL.format(name=escape(self.request.host_name)))
