"""Plan files: TOML that a person can edit and keep in git. docs/plan-files.md describes the format."""

import json
import os
import re
import tomllib
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from .._catalog import ACCEPTED, ASSUMABLE, INPUTS, default_is_implied
from .._catalog.estimates import extras_of
from .._decoding import decode, encoding_of, is_unicode
from .._errors import InputError
from .._files import protect, write_whole
from .._inputs.checking import check_question, check_value, check_values
from .._inputs.stored_pilot import pilot_from_dict, pilot_to_store
from .._study.batches import Taken
from .._study.study import Study
from .._wording import files as say
from .._wording import looks
from .stored_looks import continues, looks_from, looks_toml

FORMAT_VERSION = 2  # a plan that needs nothing newer is still written as version 1
MAX_BYTES = 1_000_000
_KEYS = ("format_version", "question", "given_checksum", "given", "assumed", "look", "pilot", "result")
OF_A_BOUND = ("sides", "target_power")  # in version 1, a plan for one score has neither
_HEADING = "An eval-planner plan."
_MARKS = [re.compile(rb"^\W*%b\W*=" % key.encode(), re.MULTILINE) for key in _KEYS[:2]]
_RESULT_COMMENT = "# For reading only: the result is worked out again on loading.\n"
_RESULT = re.compile(r"^(#.*\n)*\[result\]", re.MULTILINE)
_FINGERPRINT = re.compile(r'^fingerprint = "[^"]*"\n', re.MULTILINE)
_LOOK = re.compile(rb"^\[\[look\]\]", re.MULTILINE)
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
_OF_SCHEME = {"strata": ("allocation",), "prompts": ("prompts",), "judge": ("judged",)}


class SavedPlan(NamedTuple):
    question: str
    given: dict[str, Any]
    assumed: dict[str, float]
    edited: bool  # the given inputs are not those that the assumed values were derived for
    ends_early: bool = False  # it was saved with more sections, so may have lost assumed values or a pilot
    taken: tuple[Taken, ...] = ()
    shows_loss: bool = False  # it also lacks lines that every saved plan without a pilot has


def _checksum(question: str, given: Mapping[str, Any]) -> str:
    numbers = {name: value for name, value in given.items() if name not in ("title", "pilot")}
    return f"{zlib.crc32(json.dumps([question, numbers], sort_keys=True).encode()):08x}"


def _since(question: str, name: str) -> int:
    return 2 if question == "interval" and name in OF_A_BOUND else INPUTS[name].since_format


def _defaults_written(question: str, has_pilot: bool) -> dict[str, Any]:
    return {
        name: spec.default
        for name, spec in ACCEPTED[question].items()
        if spec.default is not None
        and _since(question, name) == 1
        and default_is_implied(question, name, has_pilot)
    }


def to_toml(study: Study, values: Mapping[str, Any], taken: Sequence[Taken]) -> str:
    """`values` are the fields of the study's Plan or Interval."""
    written = _defaults_written(study.question, study.pilot is not None) | dict(study.given)
    given = {name: written[name] for name in ACCEPTED[study.question] if name in written}
    if study.measures("cluster_size") and study.given.get("max_cluster_size") == 1:
        given["cluster_size"] = 1.0  # see `_given_in`
    if study.margin is not None:
        given["gap"] = study.gap
    pilot = given.pop("pilot", None)
    is_new = study.question == "prompts" or (pilot is not None and (pilot.is_history or extras_of(pilot)))
    versions = [1 + bool(is_new), *(_since(study.question, name) for name in given)]
    head = {"format_version": max(versions), "question": study.question}
    examples = ", ".join(name for name in given if name in study.guide.examples)
    caveat = f"\n# Example values, to replace with your own: {examples}." * bool(examples)
    sections: dict[str, dict[str, Any]] = {
        f"{_HEADING} Shares are fractions: 0.1 is 10 points.": head
        | {"given_checksum": _checksum(study.question, given)},
        f"What was given, with every default written out. Edit freely.{caveat}": {"given": given},
        "Not known, so assumed. Move a line to [given] once you know it.\n"
        "# These are derived anew if anything in [given] changes.": {
            "assumed": {name: values[name] for name in values["assumed"]}
        },
    }
    if pilot is not None:
        sections["The pilot's estimates."] = {"pilot": pilot_to_store(pilot)}
    results = {name: values[name] for name in _RESULTS if values.get(name) is not None}
    results |= {name: values[name] for name in _OF_SCHEME.get(study.scheme, ())}
    inputs = "".join(f"# {comment}\n{tomli_w.dumps(content)}\n" for comment, content in sections.items())
    return f"{inputs}{looks_toml(taken)}{_RESULT_COMMENT}{tomli_w.dumps({'result': results})}"


def save(
    study: Study, values: Mapping[str, Any], taken: Sequence[Taken], path: str | os.PathLike[str]
) -> None:
    check_save(path, taken)
    write_whole(path, to_toml(study, values, taken).encode(errors="replace"), over_input=True)


def record_look(path: str | os.PathLike[str], taken: Sequence[Taken]) -> None:
    """Add the latest look to a plan file, and leave the rest as it is, with the user's comments."""
    with Path(path).expanduser().open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    recorded = parse(content, str(path)).taken
    if not continues(taken, recorded):
        raise InputError(looks.would_lose_record(str(path), len(recorded)))
    if len(recorded) == len(taken):
        return
    text = _FINGERPRINT.sub("", decode(content).replace("\r\n", "\n"))
    place = found.start() if (found := _RESULT.search(text)) else len(text)
    added = looks_toml(taken[len(recorded) :])
    write_whole(
        path, f"{text[:place].rstrip()}\n\n{added}{text[place:]}".encode(errors="replace"), over_input=True
    )


def check_save(path: str | os.PathLike[str], taken: Sequence[Taken]) -> None:
    """A plan replaces only a plan, even a damaged one, or an empty file; and never loses a recorded look."""
    target = Path(path).expanduser()
    try:
        if not target.is_file():
            return
        with target.open("rb") as file:
            start = file.read(MAX_BYTES).replace(b"\0", b"")  # which leaves UTF-16 as ASCII
    except OSError as error:
        raise InputError(say.cannot_write(str(path), str(error.strerror), no_folder=False)) from None
    if start.strip() and not (_HEADING.encode() in start[:100] or all(key.search(start) for key in _MARKS)):
        raise InputError(say.not_a_plan_to_replace(str(path)))
    if count := len(_LOOK.findall(start)):
        with suppress(InputError):
            if continues(taken, read(path).taken):
                return
        raise InputError(looks.would_lose_record(str(path), count))


def parse(content: bytes, name: str) -> SavedPlan:
    """`name` says in messages where the content came from."""
    try:
        return _interpret(_decode(content))
    except InputError as error:
        raise InputError(say.in_plan_file(name, error.finding)) from None


def _decode(content: bytes) -> dict[str, Any]:
    if len(content) > MAX_BYTES:
        raise InputError(say.too_large_for_a_plan())
    try:
        return tomllib.loads(decode(content))
    except (ValueError, RecursionError) as error:
        is_text = is_unicode(encoding_of(content)) and not isinstance(error, UnicodeError)
        raise InputError(say.not_toml(str(error)) if is_text else say.not_text()) from None


def _interpret(data: dict[str, Any]) -> SavedPlan:
    version = data.get("format_version")
    if type(version) is int and version > FORMAT_VERSION:
        raise InputError(say.newer_format(version, FORMAT_VERSION))
    for key in data:
        if key not in _KEYS:
            raise InputError(say.unknown_key(key, _KEYS))
    if type(version) is not int or version < 1:
        raise InputError(say.no_format(version))
    question = check_question(data.get("question"))
    ends_early, ends_in_given = (
        "given_checksum" in data and not data.keys() & _KEYS[-2:],
        "assumed" not in data,
    )
    for section in ("given", "assumed"):
        if not isinstance(data.setdefault(section, {}), dict):
            raise InputError(say.not_a_section(section))
    pilot = {"pilot": pilot_from_dict(data["pilot"])} if "pilot" in data else {}
    given = check_values(question, data["given"] | pilot)
    for name in data["assumed"]:
        if name not in ASSUMABLE:
            raise InputError(say.never_assumed(name))
    assumed = {name: check_value(name, value) for name, value in data["assumed"].items() if name not in given}
    edited = data.get("given_checksum", _checksum(question, given)) != _checksum(question, given)
    if ends_early and ends_in_given and edited:
        raise InputError(say.cut_short())
    if given.get("looks", 1) > 1 and "given_checksum" in data and "result" not in data:
        raise InputError(looks.record_may_be_cut())
    lacks_defaults = any(name not in given for name in _defaults_written(question, has_pilot=False))
    shows_loss = ends_early and (ends_in_given or lacks_defaults)
    return SavedPlan(
        question,
        _given_in(question, given),
        assumed,
        edited,
        ends_early,
        looks_from(data.get("look", ())),
        shows_loss,
    )


def _given_in(question: str, written: Mapping[str, Any]) -> dict[str, Any]:
    """Without the defaults that were only written out."""
    given = {
        name: value
        for name, value in written.items()
        if value != INPUTS[name].default or name not in _defaults_written(question, "pilot" in written)
    }
    # Files exist in which this default stands beside a pilot whose clusters the plan keeps.
    if given.get("max_cluster_size") == 1 and given.get("cluster_size") != 1:
        del given["max_cluster_size"]
    return given


def read(path: str | os.PathLike[str]) -> SavedPlan:
    try:
        with Path(path).expanduser().open("rb") as file:
            protect([path])
            return parse(file.read(MAX_BYTES + 1), str(path))
    except OSError as error:
        raise InputError(say.cannot_read(str(path), error.strerror)) from None
