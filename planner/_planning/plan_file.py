"""Plan files: TOML that a person can edit and keep in git. docs/plan-files.md describes the format."""

import json
import math
import os
import tomllib
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from .._errors import InputError, Unreachable
from .._files import write_whole
from .._inputs.catalog import ACCEPTED, INPUTS, default_is_implied
from .._inputs.checking import check_question, check_value, check_values, nearest
from .._inputs.request import MARGIN_GOALS, USUAL
from .._inputs.stored_pilot import pilot_from_dict
from .._wording.numbers import listed
from .answers import Answer, Interval, Plan
from .overriding import overridden
from .questions import ask

FORMAT_VERSION = 1
MAX_BYTES = 1_000_000
_KEYS = ("format_version", "question", "given_checksum", "given", "assumed", "pilot", "result")
ASSUMABLE = ("accuracy", "discordance", "flip_rate", "run_sd", "icc")
_RESULTS = (
    "items",
    "clusters",
    "runs",
    "gap",
    "test",
    "method",
    "power",
    "resolves",
    "low",
    "high",
    "half_width",
    "cost",
)


class SavedPlan(NamedTuple):
    question: str
    given: dict[str, Any]
    assumed: dict[str, float]
    edited: bool  # the given inputs are not those that the assumed values were derived for


def _checksum(question: str, given: Mapping[str, Any]) -> str:
    numbers = {name: value for name, value in given.items() if name not in ("title", "pilot")}
    return f"{zlib.crc32(json.dumps([question, numbers], sort_keys=True).encode()):08x}"


def to_toml(answer: Answer) -> str:
    request = answer._request
    given = {}
    for name, spec in ACCEPTED[answer.question].items():
        if name in request.given:
            given[name] = request.given[name]
        elif spec.default is not None and default_is_implied(
            answer.question, name, request.pilot is not None
        ):
            given[name] = spec.default
    if request.goal in MARGIN_GOALS:
        given["gap"] = request.gap
    pilot = given.pop("pilot", None)
    head = {"format_version": FORMAT_VERSION, "question": answer.question}
    sections: dict[str, dict[str, Any]] = {
        "An eval-planner plan. Shares are fractions: 0.1 is 10 points.": head
        | {"given_checksum": _checksum(answer.question, given)},
        "What was given, with every default written out. Edit freely.": {"given": given},
        "Not known, so assumed. Move a line to [given] once you know it.\n"
        "# These are derived anew if anything in [given] changes.": {
            "assumed": {name: getattr(answer, name) for name in answer.assumed}
        },
    }
    if pilot is not None:
        numbers = {name: value for name, value in pilot.to_dict().items() if value is not None}
        sections["The pilot's estimates."] = {"pilot": numbers}
    results = {name: getattr(answer, name) for name in _RESULTS if hasattr(answer, name)}
    sections["For reading only: the result is worked out again on loading."] = {"result": results}
    return "\n".join(f"# {comment}\n{tomli_w.dumps(content)}" for comment, content in sections.items())


def save(answer: Answer, path: str | os.PathLike[str]) -> None:
    write_whole(path, to_toml(answer).encode(errors="replace"))


def parse(content: bytes, name: str) -> SavedPlan:
    """`name` says in messages where the content came from."""
    try:
        return _interpret(_decode(content))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _decode(content: bytes) -> dict[str, Any]:
    if len(content) > MAX_BYTES:
        raise InputError("This is over 1 MB, so it is not a plan file. Make one with --save or plan.save().")
    try:
        return tomllib.loads(
            content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        )
    except UnicodeDecodeError:
        raise InputError("This is not UTF-8 text. If it is a plan file, save it again as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"This is not valid TOML: {error}. Fix that line; write shares as fractions, such as 0.1."
        ) from None


def _interpret(data: dict[str, Any]) -> SavedPlan:
    version = data.get("format_version")
    if type(version) is int and version > FORMAT_VERSION:
        raise InputError(
            f"This plan has format version {version}, "
            f"which is newer than the version {FORMAT_VERSION} that this "
            "release reads. Upgrade eval-planner to open it."
        )
    for key in data:
        if key not in _KEYS:
            raise InputError(
                f"{key} belongs under [given]."
                if key in INPUTS
                else f"Unknown key {key!r}. {nearest(key, _KEYS)}"
            )
    if type(version) is not int or version < 1:
        raise InputError(
            f"format_version is {'missing' if version is None else repr(version)}. "
            "A plan file starts with format_version = 1."
        )
    question = check_question(data.get("question"))
    for section in ("given", "assumed"):
        if not isinstance(data.setdefault(section, {}), dict):
            raise InputError(
                f"{section} must be a table: a line [{section}], with one input a line below it."
            )
    pilot = {"pilot": pilot_from_dict(data["pilot"])} if "pilot" in data else {}
    given = check_values(question, data["given"] | pilot)
    for name in data["assumed"]:
        if name not in ASSUMABLE:
            fix = "Move it to [given]." if name in INPUTS else nearest(name, ASSUMABLE)
            raise InputError(f"{name!r} cannot be under [assumed]. {fix}")
    assumed = {name: check_value(name, value) for name, value in data["assumed"].items() if name not in given}
    edited = data.get("given_checksum", _checksum(question, given)) != _checksum(question, given)
    for name, value in list(given.items()):
        if value == INPUTS[name].default and default_is_implied(question, name, bool(pilot)):
            del given[name]
    return SavedPlan(question, given, assumed, edited)


def read(path: str | os.PathLike[str]) -> SavedPlan:
    try:
        with Path(path).expanduser().open("rb") as file:
            return parse(file.read(MAX_BYTES + 1), str(path))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def restore(
    saved: SavedPlan, question: str | None = None, changes: Mapping[str, Any] | None = None
) -> Plan | Interval:
    """The saved plan's answer; or with another question or `changes`, that of the plan so altered."""
    question = question or saved.question
    inputs, dropped = overridden(question, saved.given, changes or {})
    notes = (
        [f"Left out from the plan file, as not fitting this question: {listed(dropped)}."] if dropped else []
    )
    altered = any(
        inputs.get(name) != saved.given.get(name, INPUTS[name].default) for name in inputs if name != "title"
    )
    if saved.edited or altered or dropped or question != saved.question:
        if still_assumed := [name for name in saved.assumed if name not in inputs]:
            notes.append(
                "The inputs differ from the saved plan's, "
                f"so the assumed values ({listed(still_assumed)}) were derived anew."
            )
        return ask(question, inputs, notes=tuple(notes))
    try:
        fresh = ask(question, inputs)
        if all(
            name in fresh.assumed and math.isclose(getattr(fresh, name), value, rel_tol=1e-9)
            for name, value in saved.assumed.items()
        ):
            return fresh
    except Unreachable:
        pass
    pinned = ask(question, inputs, USUAL._replace(pinned=saved.assumed))
    for name, value in saved.assumed.items():
        if name not in pinned.assumed or not math.isclose(
            getattr(pinned, name), value, rel_tol=1e-6, abs_tol=1e-12
        ):
            raise InputError(
                f"The assumed {name}, {value:g}, does not fit the plan's other inputs. "
                "Change it, or delete its line."
            )
    return pinned


def load(path: str | os.PathLike[str]) -> Plan | Interval:
    """Open a plan file, and work its answer out again from its inputs."""
    return restore(read(path))
