"""The command that starts the app."""

import importlib

import click


@click.command(
    help=(
        "Open the planner in the browser, with live sliders.\n\n\b\nExamples:\n "
        " planner app\n  planner app --port 8000 --no-browser"
    )
)
@click.option(
    "--port", type=click.IntRange(1, 65535), metavar="N", help="By default 5006, or the next free one."
)
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="The address to listen on. The app has no login."
)
@click.option(
    "--allow-host",
    multiple=True,
    metavar="NAME",
    help="A further name under which the app is reached, as behind a proxy. Repeat it for several.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def _app(port: int | None, host: str, allow_host: tuple[str, ...], no_browser: bool) -> None:
    # By name, because type checkers cannot follow app/ to planner.app.
    importlib.import_module("planner.app.server").serve(
        host=host, port=port, open_browser=not no_browser, allow_hosts=allow_host
    )


COMMANDS = {"app": _app}
