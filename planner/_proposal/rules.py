"""Where an assumed or measured value comes from, in words."""

from .._inputs.request import Request
from .._wording.numbers import label, percent


def input_name(request: Request, name: str) -> str:
    """People confuse the two ICCs, so a document always says which it means."""
    if name == "icc":
        return f"ICC of the {'differences' if request.paired else 'scores'}"
    return "baseline accuracy" if name == "accuracy" and request.question != "interval" else label(name)


def assumption_rule(request: Request, name: str) -> str:
    guide = request.guide
    if name in guide.pinned:
        return "kept from the plan file, where the other inputs allow"
    if name == "accuracy":
        if request.discordance is not None:
            return "it does not matter once discordance is given"
        if "label_error" in request.given and not request.paired:
            return "with the systems centred on 50%"
        return "the worst case" + (
            "" if request.question == "interval" else ", with the systems centred on 50%"
        )
    if name == "discordance":
        return (
            f"usually {percent(guide.independence)} of the way from the least possible "
            "to that of independent systems"
        )
    if name == "icc":
        room = ", or less where run noise leaves no room" if request.repeats else ""
        return f"as for variations of one problem{room}"
    room = ", or less where the ICC leaves no room" if request.clustered else ""
    return f"run noise is usually {percent(guide.run_share)} of the variance of a paired difference{room}"
