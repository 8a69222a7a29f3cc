"""Ask a question, plan from the shipped example, write a report and start the app, with the installed
command.
"""

import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

PLANNER = Path(sys.executable).with_name("planner")


def output_of(line):
    return subprocess.run([PLANNER, *line.split()], check=True, stdout=subprocess.PIPE, text=True).stdout


def front_page(port, server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(120):
        assert server.poll() is None, "the app stopped"
        try:
            return direct.open(f"http://127.0.0.1:{port}/", timeout=60).read().decode()
        except OSError as error:
            if hasattr(error, "code"):
                raise
            time.sleep(0.5)
    raise TimeoutError("the app did not answer")


assert "152 items would do" in output_of("power --items 200 --gap 10% --discordance 20%")
assert "You need" in output_of("pilot --example --gap 5% --save plan.toml")
output_of("report plan.toml -o report.docx")

with socket.socket() as probe:
    probe.bind(("127.0.0.1", 0))
    free_port = probe.getsockname()[1]
with subprocess.Popen([PLANNER, "app", "--no-browser", "--port", str(free_port)]) as app:
    try:
        assert "Eval planner" in front_page(free_port, app)
    finally:
        app.terminate()
print("The installed package works.")
