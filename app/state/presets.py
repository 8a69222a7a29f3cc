"""Examples to start from. The app opens on the first.

None gives a discordance: left assumed, it follows whatever accuracy the user enters.
"""

from .draft import Draft

_BAKE_OFF = {"items": 200, "gap": 0.1, "accuracy": 0.75}

_EXAMPLES = {
    "A 200-item bake-off": Draft.of("power", _BAKE_OFF),
    "40 tickets of 5": Draft.of("power", _BAKE_OFF | {"cluster_size": 5.0, "icc": 0.3}),
    "GPQA Diamond": Draft.of("power", {"items": 198, "gap": 0.023, "accuracy": 0.8}),
    "AIME, one problem apart": Draft.of("power", {"items": 30, "gap": 1 / 30, "accuracy": 0.9}),
    "50 questions judged 0 to 10": Draft.of("power", {"items": 50, "gap": 0.5, "sd_diff": 1.5}),
    "500 unpaired votes": Draft.of("power", {"items": 500, "gap": 0.02, "accuracy": 0.6, "paired": False}),
    "The cheapest mix of labels and runs": Draft.of(
        "cheapest",
        {"gap": 0.1, "accuracy": 0.75, "icc": 0.3, "flip_rate": 0.09}
        | {"cost_per_item": 4.0, "cost_per_cluster": 10.0, "cost_per_run": 0.02, "max_cluster_size": 5},
    ),
    "Is the cheaper model no worse?": Draft.of(
        "items", {"goal": "non-inferiority", "margin": 0.05, "accuracy": 0.75}
    ),
    "Three kinds of ticket, weighted": Draft.of(
        "items", {"gap": 0.05, "accuracy": 0.75, "strata": {"billing": 0.6, "legal": 0.1, "other": 0.3}}
    ),
    "One gap across several prompts": Draft.of(
        "prompts", {"items": 1000, "gap": 0.05, "accuracy": 0.75, "prompt_sd": 0.03}
    ),
    "A judge beside people": Draft.of(
        "items", {"gap": 0.05, "accuracy": 0.75, "judged": 5000, "judge_agreement": 0.9}
    ),
    "Are failures under 1%?": Draft.of("interval", {"below": 0.01}),
}
PRESETS = {name: draft.as_example() for name, draft in _EXAMPLES.items()}
OPENING = next(iter(PRESETS.values()))
