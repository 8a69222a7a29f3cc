"""The answer in plain words."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import Literal

from .._inputs.assumed import assumed_names, fill, resolved_values
from .._inputs.request import Request
from .._wording.numbers import counted, label, listed, money, number, percent, points, show
from .evaluate import cost_of, design_effect_of, score_interval
from .findings import findings, meaning
from .notes import FEW_CLUSTERS
from .phrases import (
    aim_phrase,
    design_phrase,
    gap_phrase,
    power_phrase,
    subject_phrase,
    test_phrase,
)
from .provenance import input_rows
from .sensitivity import usual_ranges

# The headline and the findings already state these.
_SAID_ELSEWHERE = (
    "items",
    "clusters",
    "cluster_size",
    "runs",
    "gap",
    "title",
    "test",
    "goal",
    "method",
    "margin",
)


@dataclass(frozen=True)
class Verdict:
    title: str | None
    outcome: Literal["yes", "no", "answer"]
    headline: str
    meaning: str
    findings: tuple[str, ...]
    inputs: tuple[str, ...]  # what was given, and what was measured
    assumptions: tuple[str, ...]
    notes: tuple[str, ...]

    def text(self) -> str:
        blocks = [
            [self.title] if self.title else [],
            [self.headline, self.meaning],
            [f"- {finding}" for finding in self.findings],
            [*self.inputs, *self.assumptions],
            [f"Note: {note}" for note in self.notes],
        ]
        return "\n\n".join("\n".join(block) for block in blocks if block)

    def html(self) -> str:
        parts = [f"<h4>{escape(self.title)}</h4>"] if self.title else []
        parts.append(f"<p><strong>{escape(self.headline)}</strong> {escape(self.meaning)}</p>")
        parts.append("<ul>" + "".join(f"<li>{escape(finding)}</li>" for finding in self.findings) + "</ul>")
        parts += [f"<p>{escape(line)}</p>" for line in (*self.inputs, *self.assumptions)]
        parts += [f"<p><em>Note:</em> {escape(note)}</p>" for note in self.notes]
        # The classes keep notebooks from reading dollar amounts as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def plan_verdict(request: Request, power: float, notes: tuple[str, ...]) -> Verdict:
    outcome: Literal["yes", "no", "answer"] = "answer"
    if request.question == "power" or request.budget is not None:
        outcome = "yes" if power >= request.target_power else "no"
    return Verdict(
        request.title,
        outcome,
        _headline(request, power),
        meaning(request, power),
        tuple(findings(request, power)),
        tuple(_input_lines(request)),
        tuple(_assumptions(request)),
        notes,
    )


def _headline(request: Request, power: float) -> str:
    design, aim, achieved = design_phrase(request), aim_phrase(request), power_phrase(request, power)
    subject, target = subject_phrase(request), percent(request.target_power, 6)
    match request.question:
        case "power" if power >= request.target_power:
            return f"Yes: {subject} can {aim}, with {achieved} (the target is {target})."
        case "power":
            return (
                f"No: {subject} cannot reliably {aim}. "
                f"That design has {achieved}, and the target is {target}."
            )
        case "gap" if request.goal == "best":
            return f"{subject} can {aim} or more, with {achieved}."
        case "gap":
            return f"The smallest gap that {subject} can resolve is {gap_phrase(request)}, with {achieved}."
        case "runs":
            runs = counted(request.runs, "run")
            return (
                f"You need {runs} per item for {design_phrase(request.but(runs=1))} to {aim}, "
                f"with {achieved}."
            )
        case "clusters" if request.clusters < request.items:
            size = number(request.items / request.clusters)
            runs = f", with {request.runs:,} runs per item," if request.runs > 1 else ""
            each = "" if request.paired else " per system"
            return (
                f"You need {request.clusters:,} clusters of {size} ({request.items:,} "
                f"items{each}){runs} to {aim}, with {achieved}."
            )
        case "cheapest" if request.budget is None:
            return f"The cheapest way to {aim} is {design}: {money(cost_of(request))} for {achieved}."
        case "cheapest":
            short = "" if power >= request.target_power else f", short of the {target} target"
            return (
                f"The best that {money(request.budget)} buys is {design}: "
                f"{money(cost_of(request))} for {achieved} to {aim}{short}."
            )
    return f"You need {subject} to {aim}, with {achieved}."


def interval_verdict(request: Request, notes: tuple[str, ...]) -> Verdict:
    bounds, graded = score_interval(request), request.graded
    confidence, width = percent(1 - request.alpha, 6), points(bounds.half_width, graded, 2)
    if graded and request.mean is None:
        score, span = "A mean score", f"±{width}"
    elif graded:
        score, span = (
            f"A mean of {number(request.mean, 4)}",
            f"{number(bounds.low, 4)} to {number(bounds.high, 4)} (±{width})",
        )
    else:
        score, span = (
            f"A score of {percent(fill(request).accuracy)}",
            f"{bounds.low:.1%} to {bounds.high:.1%} (±{width})",
        )
    headline = f"{score} on {subject_phrase(request)} has a {confidence} interval of {span}."
    facts = (
        [f"The standard error is {points(bounds.standard_error, graded, 2)}."]
        if bounds.standard_error
        else []
    )
    if request.half_width is not None:
        facts.insert(0, headline)
        headline = (
            f"You need {subject_phrase(request)} for an error bar of ±{points(request.half_width, graded)}."
        )
    if request.clustered or request.repeats:
        worth = counted(round(request.items / design_effect_of(request)), "independent item")
        facts.append(f"The {request.items:,} items are worth about {worth} run once.")
    if cost := cost_of(request):
        facts.append(f"This design costs {money(cost)}.")
    facts.append(
        f"This is {test_phrase(request)}. To compare two systems, plan the gap itself: "
        "overlapping bars say little."
    )
    sense = f"Of intervals made this way, about {confidence} hold the true score."
    if request.clusters < min(request.items, FEW_CLUSTERS):
        sense = "With so few clusters, it holds the true score that often only if the ICC is right."
    inputs, assumptions = tuple(_input_lines(request)), tuple(_assumptions(request))
    return Verdict(request.title, "answer", headline, sense, tuple(facts), inputs, assumptions, notes)


def _input_lines(request: Request) -> Iterator[str]:
    rows = input_rows(request)
    given = [row for row in rows if row.source == "given" and row.name not in (*_SAID_ELSEWHERE, "pilot")]
    if given:
        yield (
            "Given: "
            + ", ".join(
                "unpaired" if row.name == "paired" else f"{label(row.name)} {row.value}" for row in given
            )
            + "."
        )
    if measured := [f"{label(row.name)} {row.value}" for row in rows if row.source == "measured"]:
        yield f"From the pilot ({show('pilot', request.pilot)}), allowing for its noise: {listed(measured)}."


def _assumptions(request: Request) -> Iterator[str]:
    values = resolved_values(request, fill(request))
    if "accuracy" in assumed_names(request):
        if request.discordance is not None:
            yield "Assumed: accuracy, which does not matter once discordance is given."
        else:
            tilted = "accuracy" in request.guide.pinned or (request.label_error and not request.paired)
            worst = "" if tilted else ", the worst case"
            yield f"Assumed: accuracy {percent(values['accuracy'])}{worst}. Give yours for a closer answer."
    for usual in usual_ranges(request):
        name, (low, high) = usual.name, usual.values
        of = "" if name != "icc" else " (of the differences)" if request.paired else " (of the scores)"
        spread = usual.sentence if high > low else "The other inputs allow no other value."
        yield f"Assumed: {label(name)}{of} {show(name, values[name], digits=3)}. {spread}"
