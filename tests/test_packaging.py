import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {
        path.parent.relative_to(ROOT).parts
        for top in ("planner", "app")
        for path in (ROOT / top).rglob("*.py")
    }
    assert {".".join(parts if parts[0] == "planner" else ("planner", *parts)) for parts in folders} == set(
        listed
    )
