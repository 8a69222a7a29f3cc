"""What a report says about the analysis to come, and about what sample size cannot do."""

from collections.abc import Iterator

from .._planning.answers import Interval, Plan
from .._wording.numbers import listed, points
from .blocks import Block, Bullets, Code, Paragraph

_COMPARE = "planner compare FILE... --from plan.toml"

BEYOND_SAMPLE_SIZE = Bullets(
    (
        "Prompt and harness choices. Another prompt, parser or sampling setting can move a score by more "
        "than its error bar. Fix them in advance, and treat every system alike.",
        "Contamination. Items that a system was trained or tuned on flatter it at any size.",
        "An unrepresentative sample. The result holds for the population that the items were drawn from. "
        "Draw them at random from the work that you care about.",
    )
)


def how_to_analyse(answer: Plan | Interval, test_advice: list[str]) -> Iterator[Block]:
    """`test_advice` is what the verdict says about the test."""
    if isinstance(answer, Interval):
        yield Paragraph(
            "Run the command at the end of this report with the values that you observe, and report the "
            "score with its interval. To compare two systems, make a plan for the gap, and analyse with:"
        )
    else:
        kept = ["system", "item", *["cluster"] * (answer.clusters < answer.items)]
        kept += ["run"] * (answer.runs > 1)
        yield Bullets((*test_advice, *_reading(answer)))
        yield Paragraph(f"Keep each score with its {listed(kept)}, and this plan as plan.toml. Then run:")
    yield Code(_COMPARE + (" --baseline NAME" if isinstance(answer, Plan) and answer.goal != "best" else ""))


def _reading(plan: Plan) -> Iterator[str]:
    yield "Analyse once, at the planned size. Stopping when a result looks good makes false alarms likelier."
    if plan.goal == "best":
        yield "Report every system's mean with its interval, not the ranking alone."
    elif plan.margin is not None:
        margin = points(plan.margin, plan._request.graded)
        yield f"Keep the margin at {margin} whatever the results, and report the gap with its interval."
    else:
        yield "Report the gap with its interval. Not significant does not mean that the systems are the same."
