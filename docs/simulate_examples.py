"""Writes the result files that the manual's examples read, into a folder named simulated.

    python docs/simulate_examples.py

Every score is simulated, and the same each time. A system passes an item if its skill, the item's ease and
some luck add up to more than zero.
"""

import math
from itertools import combinations, product
from pathlib import Path
from random import Random

import pandas as pd

BOTS = {"current": 0.8, "new": 1.1}
FIELD = {"ash": 1.5, "birch": 1.4, "cedar": 1.1, "elm": 1.0, "fir": 0.8, "oak": 0.6, "pine": 0.3, "yew": 0.0}


def tickets(rng, count, runs, skills=BOTS, prefix="ticket"):
    for item in range(count):
        ease = rng.gauss(0, 1)
        for model, skill in skills.items():
            fit = skill + ease + rng.gauss(0, 0.5)
            for run in range(1, runs + 1):
                score = int(fit + rng.gauss(0, 0.3) > 0)
                yield {"model": model, "item": f"{prefix}-{item}", "run": run, "score": score}


def kinds(rng):
    """The new bot is better on most kinds of ticket, and much worse on legal ones."""
    for kind, count, skill in ("billing", 300, 1.3), ("legal", 150, 0.1), ("other", 150, 1.2):
        for row in tickets(rng, count, 1, BOTS | {"new": skill}, kind):
            yield row | {"kind": kind}


def prompts(rng):
    """Each template suits each bot a little more or less."""
    suits = {(model, f"template-{number}"): rng.gauss(0, 0.12) for model, number in product(BOTS, range(6))}
    for item in range(400):
        ease = rng.gauss(0, 1)
        fits = {model: skill + ease + rng.gauss(0, 0.4) for model, skill in BOTS.items()}
        for (model, template), suit in suits.items():
            score = int(fits[model] + suit + rng.gauss(0, 0.4) > 0)
            yield {"model": model, "item": item, "template": template, "score": score}


def judged(rng):
    """People label the first 300 items. The judge overlooks many of the new bot's failures."""
    for place, row in enumerate(tickets(rng, 2000, 1)):
        human = row.pop("score")
        errs = 0.02 if human else {"current": 0.05, "new": 0.45}[row["model"]]
        yield row | {"human": human if place < 600 else "", "judge": human ^ (rng.random() < errs)}


def predictions(rng, hard):
    """Of two spam filters: as labels, or as probabilities."""
    for item in range(600):
        label, look = int(rng.random() < 0.25), rng.gauss(0, 0.8)
        row = {"item": item, "label": label}
        for model, skill in ("current", 0.9), ("new", 1.2):
            signal = skill * (2 * label - 1) + look + rng.gauss(0, 0.5)
            row[model] = int(signal > 0.3) if hard else round(1 / (1 + math.exp(-signal)), 3)
        yield row


def history(rng):
    """Eight systems on one set. Every 40th item has a wrong label."""
    for item in range(240):
        level, shift = rng.choice([("easy", 0.6), ("medium", 0.0), ("hard", -0.6)])
        ease = shift + rng.gauss(0, 0.6)
        for model, skill in FIELD.items():
            score = (skill + ease + rng.gauss(0, 0.6) > 0.3) ^ (item % 40 == 0)
            yield {"model": model, "item": f"q{item}", "level": level, "score": int(score)}


def votes(rng):
    for _, (first, second) in product(range(120), combinations(list(FIELD)[::2], 2)):
        lead = FIELD[first] - FIELD[second] + rng.gauss(0, 2.5)
        winner = "tie" if abs(lead) < 0.4 else "model_a" if lead > 0 else "model_b"
        yield {"model_a": first, "model_b": second, "winner": winner}


FILES = {
    "pilot": tickets(Random(1), 200, 2),
    "bake-off": tickets(Random(2), 410, 4, prefix="fresh"),
    "release": tickets(Random(3), 410, 4, {"main": 1.1, "branch": 1.1}, "fresh"),
    "kinds": kinds(Random(4)),
    "prompts": prompts(Random(10)),
    "judged": judged(Random(6)),
    "predictions": predictions(Random(7), hard=True),
    "probabilities": predictions(Random(7), hard=False),
    "history": history(Random(8)),
    "votes": votes(Random(9)),
}

if __name__ == "__main__":
    Path("simulated").mkdir(exist_ok=True)
    for name, rows in FILES.items():
        pd.DataFrame(rows).to_csv(f"simulated/{name}.csv", index=False)
