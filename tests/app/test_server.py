"""Starting, stopping, and whom the server answers."""

import asyncio
import json
import re
import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from bokeh.util.token import generate_jwt_token, generate_session_id
from planner.app.hosts import Hosts
from planner.app.server import serve
from tornado.httputil import HTTPHeaders, HTTPServerRequest, RequestStartLine
from tornado.web import Application, ErrorHandler
from tornado.websocket import websocket_connect

import planner


def test_a_named_port_in_use_is_bad_input():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(planner.InputError, match=f"Port {port} is in use"):
            serve(port=port, open_browser=False)


@pytest.fixture
def port(app):
    return urlsplit(app.address).port


def get(port, path, **headers):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request(
        "GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()}
    )
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def handshake(port, host, origin):
    token = generate_jwt_token(generate_session_id())
    upgrade = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec_WebSocket_Protocol": f"bokeh, {token}"}
    keys = {"Sec_WebSocket_Key": "dGhlIHNhbXBsZSBub25jZQ==", "Sec_WebSocket_Version": "13"}
    return get(port, "/ws", Host=host, Origin=f"http://{origin}", **upgrade, **keys)[0]


def test_only_its_own_names_are_answered(port):
    own, other = f"localhost:{port}", f"localhost.example:{port}"
    status, page = get(port, "/", Host=other)
    assert (status, "planner app --allow-host localhost.example" in page) == (403, True)
    assert handshake(port, other, other) == handshake(port, own, other) == 403
    # A proxy passes its own name on as the Host, or puts ours in its place.
    proxy = "planner.example:8443"
    assert get(port, "/", Host=proxy)[0] == 200
    assert [handshake(port, *names) for names in ((own, own), (proxy, proxy), (own, proxy))] == [101] * 3


@pytest.mark.parametrize(
    ("host", "is_answered"), [("192.0.2.7:5006", True), ("[::1]:5006", True), ("192.0.2.7.example", False)]
)
def test_on_every_interface_any_address_is_answered_but_not_any_name(host, is_answered):
    application = Application()
    Hosts("0.0.0.0", []).guard(application)
    request = HTTPServerRequest(
        start_line=RequestStartLine("GET", "/", "HTTP/1.1"), headers=HTTPHeaders({"Host": host})
    )
    assert (application.find_handler(request).handler_class is ErrorHandler) == is_answered


def test_a_further_host_must_be_a_name():
    with pytest.raises(planner.InputError, match="must be a name as the address bar shows it"):
        serve(allow_hosts=["https://planner.example/"], open_browser=False)


def test_a_socket_that_connects_late_is_sent_no_outside_address(port):
    """Its session has expired, so the server makes one for which it never served a page."""

    async def document():
        protocols = ["bokeh", generate_jwt_token(generate_session_id(), extra_payload={"arguments": {}})]
        connection = await websocket_connect(f"ws://127.0.0.1:{port}/ws", subprotocols=protocols)
        for _ in range(3):  # the parts of the server's greeting
            await connection.read_message()
        for part in ({"msgid": "1", "msgtype": "PULL-DOC-REQ"}, {}, {}):
            await connection.write_message(json.dumps(part))
        while "roots" not in (message := await connection.read_message()):
            pass
        connection.close()
        return message

    addresses = re.findall(r'"url": ?"([^"]*)"', asyncio.run(document()))
    assert addresses
    assert [address for address in addresses if not address.startswith("static/")] == []
