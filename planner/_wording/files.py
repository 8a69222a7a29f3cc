"""Errors and notes about plan files, and about writing any file."""

from collections.abc import Mapping, Sequence
from typing import Any

from .._catalog import ASSUMABLE, INPUTS
from .bad_values import nearest
from .finding import Finding, Sentence
from .names import Names
from .numbers import listed


@Sentence
def not_an_ordinary_file(names: Names, path: str) -> str:
    return f"Cannot write {path}: it is not an ordinary file. Name a file instead."


@Sentence
def cannot_write(names: Names, path: str, cause: str, no_folder: bool) -> str:
    fix = "Create its folder first" if no_folder else "Fix that, or choose another path"
    return f"Cannot write {path}: {cause}. {fix}; nothing was changed."


@Sentence
def is_an_input(names: Names, path: str) -> str:
    return f"{path} is one of the input files, which are never changed. Choose another name."


@Sentence
def not_a_plan_to_replace(names: Names, path: str) -> str:
    return f"{path} exists and is not a plan file, so it was left as it is. Choose a name such as plan.toml."


@Sentence
def cannot_read(names: Names, path: str, cause: str | None) -> str:
    return f"Cannot read {path}: {cause}. Check the path."


@Sentence
def not_a_path(names: Names, kind: str, example: str) -> str:
    return f"path is a {kind}, but must be a file's name, such as {example!r}."


@Sentence
def unknown_suffix(names: Names, document: str, suffix: str, formats: Mapping[str, str]) -> str:
    problem = f"as {suffix!r}" if suffix else "without a suffix, which chooses the format"
    options = listed((f"{known} ({name})" for known, name in formats.items()), "or")
    return f"A {document} cannot be saved {problem}. End the file's name in {options}."


@Sentence
def in_plan_file(names: Names, path: str, problem: Finding) -> str:
    """The file holds keywords, whichever face opened it."""
    return f"{path}: {problem.text()}"


@Sentence
def with_saved_inputs(names: Names, problem: Finding, path: str) -> str:
    return f"{problem.text(names)} (The other inputs come from [given] in {path}; its result is never read.)"


@Sentence
def too_large_for_a_plan(names: Names) -> str:
    return "This is over 1 MB, so it is not a plan file. Make one with --save or plan.save()."


@Sentence
def not_text(names: Names) -> str:
    return "This is not UTF-8 text. If it is a plan file, save it again as UTF-8."


@Sentence
def not_toml(names: Names, cause: str) -> str:
    return f"This is not valid TOML: {cause}. Fix that line; write shares as fractions, such as 0.1."


@Sentence
def cut_short(names: Names) -> str:
    return (
        "This plan was cut short: it ends inside [given], which no longer matches its checksum. Restore the "
        "file. If you shortened it on purpose, delete the line given_checksum."
    )


@Sentence
def may_be_cut_short(names: Names) -> str:
    return (
        "The plan file has no [result], so it may have been cut short, and have lost assumed values or a "
        "pilot. Restore it; or if you shortened it on purpose, delete its line given_checksum."
    )


@Sentence
def newer_format(names: Names, version: int, known: int) -> str:
    return (
        f"This plan has format version {version}, which is newer than the version {known} that this "
        "release reads. Upgrade eval-planner to open it."
    )


@Sentence
def no_format(names: Names, version: Any) -> str:
    found = "missing" if version is None else repr(version)
    return f"format_version is {found}. A plan file starts with format_version = 1."


@Sentence
def unknown_key(names: Names, key: str, known: Sequence[str]) -> str:
    if key in INPUTS:
        return f"{key} belongs under [given]."
    return f"Unknown key {key!r}. {nearest(key, known)} If a newer release saved it, upgrade eval-planner."


@Sentence
def not_a_section(names: Names, section: str) -> str:
    return f"{section} must be a table: a line [{section}], with one input a line below it."


@Sentence
def never_assumed(names: Names, name: str) -> str:
    fix = "Move it to [given]." if name in INPUTS else nearest(name, ASSUMABLE)
    return f"{name!r} cannot be under [assumed]. {fix}"


@Sentence
def assumed_does_not_fit(names: Names, name: str, value: float) -> str:
    return (
        f"The assumed {name}, {value:g}, does not fit the plan's other inputs. Change it, or delete its line."
    )


@Sentence
def left_out_of_plan(names: Names, inputs: Sequence[str]) -> str:
    return f"Left out from the plan file, as not fitting this question: {listed(map(names.of, inputs))}."


@Sentence
def derived_anew(names: Names, inputs: Sequence[str]) -> str:
    return (
        "The inputs differ from the saved plan's, "
        f"so the assumed values ({listed(map(names.of, inputs))}) were derived anew."
    )


_PILOT_FLAWS = {
    "missing": "{} is missing",
    "unknown": "{!r} is not one of its numbers",
    "no variance": "it needs either sd_diff, or accuracy and discordance",
    "range": "{} is out of range",
    "counts": "its counts, intervals or covariance are out of range",
    "other": "{}",
}


@Sentence
def pilot_damaged(names: Names, flaw: str, detail: str = "") -> str:
    problem = _PILOT_FLAWS[flaw].format(detail)
    return f"The stored pilot is damaged: {problem}. Estimate it again from the result files."


@Sentence
def replaced_by_pilot(names: Names, inputs: Sequence[str]) -> str:
    return f"Left out from the plan file, as measured here or not fitting: {listed(map(names.of, inputs))}."
