"""Starting and stopping."""

import signal
import socket
import sys
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from planner.app.server import serve

import planner


def test_a_named_port_in_use_is_bad_input():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(planner.InputError, match=f"Port {port} is in use"):
            serve(port=port, open_browser=False)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_two_apps_take_a_port_each_on_this_machine_only_and_stop_cleanly(start_app, tmp_path):
    log = tmp_path / "errors.txt"
    with log.open("w") as errors, start_app(errors=errors) as first, start_app(errors=errors) as second:
        assert first.address != second.address
        for address, process in (first, second):
            listening = [
                each.laddr
                for each in psutil.Process(process.pid).net_connections()
                if each.status == "LISTEN"
            ]
            assert listening == [("127.0.0.1", urlsplit(address).port)]
            with build_opener(ProxyHandler({})).open(address) as page:
                assert b"Eval planner" in page.read()
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
    assert log.read_text() == ""
