"""Everything in public_interface.json is promised to users for good: add to it, never change or remove."""

import dataclasses
import inspect
import json
from pathlib import Path

import click

import planner
from planner._analysis.example import EXAMPLE_PILOT
from planner._cli import _HOMES, _planner

PINNED = Path(__file__).with_name("public_interface.json")


def members(kind):
    fields = [each.name for each in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    return " ".join(sorted({name for name in (*fields, *dir(kind)) if not name.startswith("_")}))


def parameters(function):
    found = inspect.signature(function).parameters.values()
    return " ".join(
        each.name + ("" if each.default in (None, each.empty) else f"={each.default}") for each in found
    )


def current():
    names = {name: getattr(planner, name) for name in planner.__all__}
    results = planner.read_results(EXAMPLE_PILOT)
    plan, comparison = planner.power(items=50, gap=0.1), planner.compare(results)
    objects = {
        "Plan": plan,
        "Interval": planner.interval(items=50),
        "Pilot": planner.estimate(results),
        "Simulation": planner.simulate(plan),
        "Table": planner.table("items"),
        "Comparison": comparison,
        "Interval with a bound": planner.items_for_precision(below=0.01),
        "Gate": planner.gate(results, baseline=results.models[0], margin=0.05),
        "Gate on a bound": planner.gate(results, candidate=results.models[0], above=0.5),
        "Look": planner.next_batch(results, planner.items_needed(gap=0.05, looks=4, cluster_size=3, runs=3)),
        "Audit": planner.audit(results),
    }
    data = {name: each.to_dict() for name, each in objects.items()}
    data |= {f"Comparison.{part}": data["Comparison"][part][0] for part in ("models", "pairs")}
    data["Comparison.resolution"] = data["Comparison"]["resolution"]
    commands = {name: _planner.get_command(click.Context(_planner), name) for name in _HOMES}
    return {
        "names": " ".join(dir(planner)),
        "functions": {name: parameters(each) for name, each in names.items() if inspect.isfunction(each)},
        "classes": {name: members(type(each)) for name, each in (objects | {"Results": results}).items()},
        "json": {name: " ".join(sorted(each)) for name, each in data.items()},
        "flags": {
            name: " ".join(
                sorted(
                    flag
                    for each in command.params
                    if not getattr(each, "hidden", False)
                    for flag in each.opts + each.secondary_opts
                )
            )
            for name, command in commands.items()
        },
    }


def test_the_public_interface_is_as_pinned():
    assert current() == json.loads(PINNED.read_text())


def test_every_module_but_the_app_is_private():
    assert [
        path.name
        for path in Path(planner.__file__).parent.iterdir()
        if path.name[0] not in "_." and path.name != "app"
    ] == ["py.typed"]
