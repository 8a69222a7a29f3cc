"""The main drag, in Firefox. Playwright cannot drive Debian's build, so this speaks WebDriver BiDi itself."""

import asyncio
import json
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from tornado.websocket import websocket_connect

import planner

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not FIREFOX, reason="No Firefox on the PATH")]

# Waits for an element, in whichever shadow root, for which `read` gives something.
FIND = """
async (selector, read) => {
    const find = (root) => root.querySelector(selector)
        ?? [...root.querySelectorAll("*")].map((el) => el.shadowRoot && find(el.shadowRoot)).find(Boolean);
    for (let tries = 0; tries < 1200; tries++) {
        const found = find(document) && read(find(document));
        if (found) return JSON.stringify(found);
        await new Promise((resume) => setTimeout(resume, 50));
    }
    return "null";
}
"""


@contextmanager
def firefox(profile):
    # With no names resolved, it can reach nothing but the app's own address.
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')
    line = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield next(filter(None, (re.search(r"ws://\S+", each) for each in process.stderr)))[0]
        finally:
            process.terminate()


async def drag_to_each_end(remote, address):
    socket = await websocket_connect(f"{remote}/session")

    async def call(method, **params):
        await socket.write_message(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(await socket.read_message())
        assert reply["type"] == "success", reply
        return reply["result"]

    await call("session.new", capabilities={})
    tab = (await call("browsingContext.getTree"))["contexts"][0]["context"]
    await call("browsingContext.navigate", context=tab, url=address, wait="complete")

    async def find(selector, read):
        script = f"({FIND})({json.dumps(selector)}, {read})"
        found = await call("script.evaluate", expression=script, target={"context": tab}, awaitPromise=True)
        return json.loads(found["result"]["value"])

    async def mouse(*actions):
        await call(
            "input.performActions", context=tab, actions=[{"type": "pointer", "id": "m", "actions": actions}]
        )

    await find(".chart", "(node) => node.offsetHeight")
    track = await find("[data-name=items] [type=range]", "(node) => node.getBoundingClientRect()")

    def move(share):
        place = {
            "x": round(track["x"] + share * track["width"]),
            "y": round(track["y"] + track["height"] / 2),
        }
        return {"type": "pointerMove", "duration": 300, **place}

    await mouse(move(1 / 3), {"type": "pointerDown", "button": 0})
    headlines = []
    for share, items in ((1, "100,000"), (0, "10")):
        await mouse(move(share))
        headlines.append(
            await find(".lead", f"({{textContent: text}}) => text.includes(' {items} items') && text")
        )
    await mouse({"type": "pointerUp", "button": 0})
    typed = await find("input#items", "(node) => node.value")
    socket.close()
    return headlines, typed


def test_the_verdict_follows_a_drag(app, tmp_path):
    with firefox(tmp_path) as remote:
        headlines, typed = asyncio.run(drag_to_each_end(remote, app.address))
    plans = (planner.power(items=items, gap=0.1, accuracy=0.75) for items in (100_000, 10))
    assert (headlines, typed) == ([plan.findings[0]["text"] for plan in plans], "10")
