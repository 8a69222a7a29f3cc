"""Labeling in batches: what is refused, the schedule, and what each look says."""

from collections.abc import Mapping, Sequence
from html import escape
from itertools import accumulate

from .decisions import no_score
from .finding import Sentence
from .names import Names
from .numbers import counted, money, percent, points, some_of
from .terms import Batch, Level, Test

_BAR = 10  # characters


# Errors in a plan


@Sentence
def with_goal(names: Names, goal: str) -> str:
    return (
        f"{names.lead('looks')} is not supported with {names.set_to('goal', goal)}. "
        "Batches can show a difference, or that a candidate is no worse."
    )


@Sentence
def with_many_models(names: Names) -> str:
    return f"{names.lead('looks')} is for two systems, and is not supported with more {names.of('models')}."


@Sentence
def too_lax(names: Names, least_target: float, most_alpha: float) -> str:
    return (
        f"{names.lead('looks')} needs {names.of('target_power')} of {percent(least_target)} or more, and "
        f"{names.of('alpha')} of {percent(most_alpha)} or less. Tighten those, or label all items at once."
    )


@Sentence
def too_many(names: Names, looks: int, count: int, clustered: bool) -> str:
    unit = "cluster" if clustered else "item"
    return (
        f"{names.lead('looks')} is {looks}, but {counted(count, unit)} cannot fill that many batches with 2 "
        f"each. Use fewer batches, or more {unit}s."
    )


# The verdict


@Sentence
def offer(names: Names, looks: int) -> str:
    return (
        f"To depend less on guesses, label in batches ({names.option('looks', looks)}): "
        "each look corrects the size, and you may stop early."
    )


@Sentence
def savings(
    names: Names,
    looks: int,
    if_real: float,
    if_none: float,
    fixed_items: int | None,
    price: float,
    margin: bool,
) -> str:
    real, none = (
        ("it is no worse", "it is worse by the margin") if margin else ("the gap is real", "there is none")
    )
    text = (
        f"With {looks} batches you label about {if_real:,.0f} items on average if {real}, and "
        f"{if_none:,.0f} if {none}."
    )
    if fixed_items is None:
        return text
    saved = round(fixed_items - if_real)
    worth = f" ({money(saved * price)})" if price else ""
    gain = f", so you save about {counted(saved, 'label')}{worth} if {real}" * (saved > 0)
    return f"{text} A single batch would take {fixed_items:,}{gain}."


@Sentence
def so_far(names: Names, looks: int, items: int, next_items: int | None) -> str:
    then = (
        "It has stopped."
        if next_items is None
        else f"The next is at {next_items:,}, whatever the schedule says."
    )
    return f"This eval has had {counted(looks, 'look')}, the latest at {counted(items, 'item')}. {then}"


@Sentence
def analysis(names: Names, test: Test, level: Level) -> str:
    return (
        f"After each batch, ask {names.question('next')} what to do. It runs {test}, {level} in all, "
        "measures the noise again, and corrects the sizes."
    )


def schedule_header(margin: bool) -> tuple[str, ...]:
    return (
        "Look",
        "Items",
        "Succeed at z ≥",
        "Give up at z <",
        f"Done by then, if {'no worse' if margin else 'real'}",
    )


def schedule_rows(batches: Sequence[Batch]) -> list[tuple[tuple[str, ...], float]]:
    """Each row's cells, and the chance of being done by then."""
    done = accumulate(batch.ends_if_real for batch in batches)
    return [
        (
            (
                str(look),
                f"{batch.items:,}",
                f"{batch.success_z:.2f}",
                f"{batch.futility_z:.2f}",
                f"{share:.0%}",
            ),
            share,
        )
        for look, (batch, share) in enumerate(zip(batches, done, strict=True), 1)
    ]


def about_z(margin: bool) -> str:
    return f"z is how many standard errors the observed gap lies from {'the margin' if margin else 'zero'}."


@Sentence
def schedule(names: Names, batches: Sequence[Batch], margin: bool) -> str:
    header, rows = schedule_header(margin), schedule_rows(batches)
    widths = [max(len(header[index]), *(len(cells[index]) for cells, _ in rows)) for index in range(4)]
    lines = ["  ".join([*map(str.rjust, header, widths), header[-1]])]
    for cells, share in rows:
        bar = ("█" * round(_BAR * share)).ljust(_BAR, "░")
        lines.append("  ".join([*map(str.rjust, cells, widths), f"{bar} {cells[-1]:>4}"]))
    return "\n".join([*lines, about_z(margin)])


def schedule_html(batches: Sequence[Batch], margin: bool) -> str:
    head = "".join(f"<th>{escape(name)}</th>" for name in schedule_header(margin))
    body = "".join(
        "<tr>"
        + "".join(f"<td>{cell}</td>" for cell in cells[:-1])
        + f'<td><progress value="{share:.3f}"></progress> {cells[-1]}</td></tr>'
        for cells, share in schedule_rows(batches)
    )
    return f'<table class="schedule"><tr>{head}</tr>{body}</table><p>{about_z(margin)}</p>'


@Sentence
def sizes_are_the_most(names: Names) -> str:
    return "With batches, sizes and costs are the most that these inputs need. Most evals stop sooner."


@Sentence
def graded_may_be_lopsided(names: Names) -> str:
    return (
        "Batches take graded scores as bell-shaped. If most items tie and a few differ a lot, "
        "false alarms are more common and power is lower than stated; each look checks for that."
    )


@Sentence
def small_batches(names: Names, under: int, clustered: bool) -> str:
    return (
        f"A batch of under {under} {'clusters' if clustered else 'items'} measures the noise only roughly, "
        "so the power is rough too. Fewer batches are safer."
    )


# A report


@Sentence
def will_look(names: Names, looks: int) -> str:
    return (
        f"We will label in up to {looks} batches and test after each, with O'Brien-Fleming alpha spending "
        "(Lan-DeMets) and non-binding futility bounds that spend β t². At each look we will estimate the "
        "variance again, without regard to which system leads, and correct the remaining sizes."
    )


@Sentence
def look_only_so(names: Names) -> str:
    return (
        "Label the items in random order, and record every look. Testing in any other way makes "
        "false alarms likelier."
    )


# Errors at a look


@Sentence
def needs_looks(names: Names) -> str:
    return (
        f"This needs a plan with {names.of('looks')} above 1, made before labeling. "
        f"A plan with a single batch is analysed by {names.question('compare')}."
    )


@Sentence
def needs_a_pair(names: Names, systems: Sequence[str]) -> str:
    return (
        f"A look compares two systems, and the results hold {some_of(systems)}. "
        f"Name two with {names.of('baseline')} and {names.of('candidate')}."
    )


@Sentence
def other_systems(names: Names, baseline: str, candidate: str) -> str:
    return (
        f"Earlier looks compared {candidate!r} with the baseline {baseline!r}. Give those two, "
        "under the same "
        "names and in the same roles; for another pair, start a new plan file."
    )


@Sentence
def rule_changed(names: Names) -> str:
    return (
        "The gap, margin, test, error rates or batches of this plan have changed since its first look, which "
        "would void its error rates. Put them back, or start a new plan file with new items."
    )


@Sentence
def keywords_with_looks(names: Names, inputs: Sequence[str]) -> str:
    return (
        f"A plan with batches fixes its own test. Leave out {', '.join(map(names.of, inputs))}, or the plan."
    )


@Sentence
def results_differ(names: Names, before: int, now: int, missing: int, changed: Sequence[str]) -> str:
    problems = [f"they have shrunk from {before:,} items to {now:,}"] * (now < before)
    problems += [f"{missing:,} of the items seen then are missing"] * (missing > 0 and now >= before)
    problems += (
        [f"the scores of {counted(len(changed), 'item')} have changed: {some_of(changed, 5)}"]
        if changed
        else []
    )
    fix = "Give all the results so far, with the earlier ones as they were."
    fix += " If those were corrected, delete the line fingerprint in the plan file." * (now > before)
    return f"These are not the results of the last look with more added: {'; '.join(problems)}. {fix}"


@Sentence
def already_ended(names: Names, look: int, items: int) -> str:
    return (
        f"This eval ended at look {look}, on {counted(items, 'item')}, and more items cannot be added to its "
        "test. Give the results of that look, or start a new plan file with new items."
    )


@Sentence
def record_damaged(names: Names) -> str:
    return "A recorded [[look]] is damaged. Restore the file, since later looks depend on it."


@Sentence
def record_may_be_cut(names: Names) -> str:
    return (
        "This plan has batches but no [result], so it may have been cut short and lost its looks. Restore "
        "it; or if you shortened it on purpose, delete the line given_checksum."
    )


@Sentence
def would_lose_record(names: Names, path: str, looks: int) -> str:
    return (
        f"{path} records {counted(looks, 'look')} that this plan does not have, so it was left as it is. "
        "Open that file to go on with it, or choose another name."
    )


# What a look says


@Sentence
def go_on(names: Names, more: int, total: int, clusters: int | None, is_last: bool) -> str:
    about = "" if clusters is None else f" (about {counted(clusters, 'cluster')})"
    return (
        f"Continue: label {counted(more, 'more item')}{about}, to {total:,} in all, and look again"
        f"{' for the last time' * is_last}."
    )


@Sentence
def shown(
    names: Names, reading: str, candidate: str, baseline: str, margin: float | None, graded: bool
) -> str:
    if reading == "no-worse" and margin is not None:
        return f"Stop: {candidate} is no more than {points(margin, graded)} worse than {baseline}."
    return f"Stop: {candidate} is {reading} than {baseline}."


@Sentence
def not_there(
    names: Names, candidate: str, baseline: str, gap: float, margin: float | None, graded: bool, is_last: bool
) -> str:
    if margin is not None:
        claim = f"that {candidate} is no more than {points(margin, graded)} worse than {baseline}"
        return f"Stop: this eval {'did' if is_last else 'will most likely'} not show {claim}."
    way = "better" if gap > 0 else "worse"
    return (
        f"Stop: the gap that you care about is not there. {candidate} is unlikely to be "
        f"{points(abs(gap), graded)} {way} than {baseline}, though a smaller gap is possible."
    )


@Sentence
def so_far_seen(
    names: Names,
    look: int,
    items: int,
    gap: float,
    low: float | None,
    high: float | None,
    graded: bool,
    early: bool,
) -> str:
    span = (
        ""
        if low is None or high is None
        else f", and could be from {points(low, graded, 2)} to {points(high, graded, 2)}"
    )
    return (
        f"At look {look}, on {counted(items, 'item')}, the gap is {points(gap, graded, 2)}{span}."
        + " A gap that stops an eval early tends to be overstated, so quote the interval." * early
    )


@Sentence
def against_bounds(names: Names, z: float, success_z: float, futility_z: float, margin: bool) -> str:
    giving_up = f", and giving up is below {futility_z:.2f}" * (futility_z < success_z)
    return f"Here z is {z:.2f}: success takes {success_z:.2f}{giving_up}. {about_z(margin)}"


@Sentence
def corrected_size(names: Names, most: int, before: int) -> str:
    return f"By the noise measured so far, the eval takes at most {counted(most, 'item')}; it was {before:,}."


@Sentence
def run_again(names: Names, shares: Mapping[str, float], fail: str) -> str:
    return f"Do not stop yet: {no_score(shares)}, and if they count as {fail} the result does not hold."


@Sentence
def not_recorded(names: Names, reading: str, candidate: str, baseline: str) -> str:
    found = "within the margin of" if reading == "no-worse" else f"{reading} than"
    return (
        f"On the scored runs alone, {candidate} is {found} {baseline}. This look is not recorded. Make the "
        "failed runs again, and ask again before you add items. Leave out any item that only one system has "
        "been given so far."
    )


@Sentence
def nothing_new(names: Names) -> str:
    return "These are the results of the latest look, so nothing new was recorded."


@Sentence
def went_on(names: Names) -> str:
    return "The last look said to give up. Going on is allowed, and false alarms are no likelier for it."


@Sentence
def lopsided(names: Names) -> str:
    return (
        "These graded scores are lopsided, or too few to tell, so this look is rough: where a few "
        "items carry "
        "most of the difference, false alarms are much more common than planned. Larger batches are safer."
    )


@Sentence
def tested_at_look(names: Names, look: int, alpha: float, recorded: bool, continues: bool) -> str:
    text = (
        f"The plan has batches, so this is its look {look}. Its share of the plan's alpha of "
        f"{percent(alpha)} "
        "sets the test, and widens the gap's interval so that it holds at every look."
    )
    text += f" The eval is not finished: ask {names.question('next')}." * continues
    return text + f" Record this look with {names.question('next')}." * (not recorded and not continues)
