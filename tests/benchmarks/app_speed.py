"""The app's speed and memory, against a bare Panel page in the same run.

python tests/benchmarks/app_speed.py
"""

import os
import statistics
import sys
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "app"))
from conftest import chromium, serving, serving_app

MOVES, TABS = 30, 10
BARE_PAGE = """
import socket
import panel as pn

def page():
    slider = pn.widgets.IntSlider(start=0, end=1000, value=200)
    return pn.Column(slider, pn.pane.HTML(pn.bind(lambda items: f'<p class="lead">{items}</p>', slider)))

with socket.create_server(("127.0.0.1", 0)) as probe:
    port = probe.getsockname()[1]
server = pn.io.server.get_server(page, port=port, address="127.0.0.1", websocket_origin=f"127.0.0.1:{port}")
server.start()
print(f"http://127.0.0.1:{port}", flush=True)
server.io_loop.start()
"""
# Moves a slider again and again. Each time runs from the move to the frame after the one in which the
# text has changed and the chart, if there is one, has been drawn again.
MOVE_AND_TIME = """
async (slider, {moves, pause, stride}) => {
    const find = (root) => root.querySelector(".lead")
        ?? [...root.querySelectorAll("*")].map((el) => el.shadowRoot && find(el.shadowRoot)).find(Boolean);
    const holder = find(document).getRootNode();
    const text = () => holder.querySelector(".lead")?.textContent;
    const frame = () => new Promise(requestAnimationFrame);
    const plot = [...Bokeh.index.all_views()].find((view) => view.model.type === "Figure");
    let drawn;
    plot?.repainted.connect(() => (drawn = true));
    const times = [];
    for (let move = 0; move < moves; move++) {
        await new Promise((resume) => setTimeout(resume, pause));
        const [before, start] = [text(), performance.now()];
        drawn = !plot;
        if (slider.type === "range") {
            slider.stepUp(stride);
            slider.dispatchEvent(new Event("input"));
        } else {
            slider.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
        }
        while (text() === before || !drawn) await frame();
        await frame();
        times.push(performance.now() - start);
    }
    return times;
}
"""


def opened(browser, address):
    page = browser.new_context().new_page()
    page.set_default_timeout(300_000)
    page.goto(address)
    page.locator(".lead").wait_for()
    return page


def start_moving(page, pause, stride):
    slider = page.get_by_role("slider").first
    script = f"(slider, options) => {{ window.times = ({MOVE_AND_TIME})(slider, options); }}"
    slider.evaluate(script, {"moves": MOVES, "pause": pause, "stride": stride})


def median_time(pages, pause, stride=1):
    for page in pages:
        start_moving(page, pause, stride)
    return statistics.median(time for page in pages for time in page.evaluate("window.times"))


def main():
    print(f"{os.cpu_count()} cores, load {psutil.getloadavg()[0]:.1f} before the run")
    with chromium() as browser, serving("-c", BARE_PAGE) as bare, serving_app() as app:
        pages = [opened(browser, bare.address), opened(browser, app.address)]
        # In turns, there and back, so that other work on the machine falls on both alike.
        rounds = [[median_time([page], 100, stride) for page in pages] for stride in (1, -1, 1, -1)]
        bare_ms, app_ms = map(statistics.median, zip(*rounds, strict=True))
        print(f"Slider to repaint: {app_ms:.0f} ms, bare page {bare_ms:.0f} ms: {app_ms / bare_ms:.2f}x")

        server = psutil.Process(app.process.pid)
        before = server.memory_info().rss
        tabs = [opened(browser, app.address) for _ in range(TABS)]
        busy = sum(server.cpu_times()[:2])
        crowd_ms = median_time(tabs, 0)
        busy = sum(server.cpu_times()[:2]) - busy
        added = (server.memory_info().rss - before) / 1e6
        print(f"{TABS} more tabs, after dragging in each, add {added:.0f} MB to the server")
        for tab in tabs:
            tab.close()
        bare_crowd_ms = median_time([opened(browser, bare.address) for _ in range(TABS)], 0)
        print(
            f"{TABS} tabs dragging at once: {crowd_ms:.0f} ms, bare pages {bare_crowd_ms:.0f} ms: "
            f"{crowd_ms / bare_crowd_ms:.2f}x. Server CPU: {1000 * busy / TABS / MOVES:.0f} ms a move"
        )


if __name__ == "__main__":
    main()
