"""Whether plans from pilots with strata, prompts or a judge keep their assurance: 80% should reach 80% power.

    python tests/benchmarks/design_pilots.py [FILE ...] [--pilots 200]

A file is a long table with `model`, `item`, `score`, and one of `prompt`, `judge_score` and `stratum`.
With no file, the sets are simulated. Each pilot is a close pair's items, drawn with replacement, under some
of the prompts. Its plan's power is then worked out from that pair's values on the whole set.
"""

import argparse
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import special

import planner
from planner._analysis.pilots.history import CLOSE_IN_SDS, CLOSE_PAIR

GAP, GAP_IN_SDS, JUDGED_PER_LABEL = 0.05, 0.15, 10
OPTIONS = {
    "stratum": {"stratum_column": "stratum"},
    "prompt": {"prompt_column": "prompt"},
    "judge_score": {"judge_column": "judge_score"},
}


def simulated(rng):
    def table(items, prompts, noise, prompt_sd=0.0):
        model, item, prompt = np.indices((2, items, prompts)).reshape(3, -1)
        lasting = 1 + rng.normal(0, 1.5, items) + rng.normal(0, 0.5, (2, items))
        ability = lasting[model, item] + rng.normal(0, prompt_sd, (2, prompts))[model, prompt]
        score = 1.0 * (ability + noise(item) * rng.normal(size=item.size) > 0)
        return pd.DataFrame(
            {"model": np.array(["a", "b"])[model], "item": item, "prompt": prompt, "score": score}
        )

    one = table(6000, 1, lambda item: 0.1 * 2.0 ** (item % 5)).drop(columns="prompt")
    yield "simulated", one.assign(stratum="kind " + (one["item"] % 5).astype(str))
    for sd in (0.03, 0.1):
        yield "simulated", table(1500, 100, lambda item: 0.8, sd)
    for wrong in (0.03, 0.15):
        yield "simulated", one.assign(judge_score=abs(one["score"] - (rng.random(len(one)) < wrong)))


class Pair:
    def __init__(self, table, names, role):
        columns = ["model", "item", "score", role]
        self.table, self.names, self.role = table.loc[table["model"].isin(names), columns], names, role
        self.whole = self.estimate(self.table)
        spread = "discordance" if self.whole.sd_diff is None else "sd_diff"
        self.gap = GAP if spread == "discordance" else GAP_IN_SDS * self.whole.sd_diff
        self.true = {"gap": self.gap, spread: getattr(self.whole, spread)}

    def estimate(self, table):
        return planner.estimate(
            planner.read_results(table, score_column="score", **OPTIONS[self.role]), *self.names
        )

    def pilot(self, rng, items, prompts=None):
        table = self.table
        if prompts:
            table = table[table["prompt"].isin(rng.permutation(table["prompt"].unique())[:prompts])]
        groups = table.groupby("stratum")["item"] if self.role == "stratum" else [("", table["item"])]
        drawn = np.concatenate([rng.choice(each.unique(), items) for _, each in groups])
        rows = pd.DataFrame({"item": drawn, "new": range(drawn.size)}).merge(table)
        return self.estimate(rows.assign(item=rows["new"]).drop(columns="new"))


def with_strata(pair, rng, items):
    """Items for equal weights. The power is the normal's, at the plan's own allocation."""
    strata = pair.whole.strata
    plan = planner.items_needed(gap=pair.gap, pilot=pair.pilot(rng, items), strata=dict.fromkeys(strata, 1))
    variances = {
        name: own.sd_diff**2 if own.sd_diff else own.discordance - pair.gap**2 for name, own in strata.items()
    }
    error = sum(variances[name] / plan.allocation[name] for name in strata) ** 0.5 / len(strata)
    return special.ndtr(pair.gap / error - special.ndtri(0.975))


def with_prompts(pair, rng, items, prompts):
    plan = planner.prompts_needed(items=1500, gap=pair.gap, pilot=pair.pilot(rng, items, prompts))
    own = {name: getattr(pair.whole, name) for name in ("prompt_sd", "prompt_noise")}
    return planner.power(items=plan.items, prompts=plan.prompts, **own, **pair.true).power


def with_judge(pair, rng, items):
    judged = JUDGED_PER_LABEL * planner.items_needed(**pair.true).items
    plan = planner.items_needed(gap=pair.gap, pilot=pair.pilot(rng, items), judged=judged)
    own = max(pair.whole.judge_correlation, 0.0)
    return planner.power(items=plan.items, judged=judged, judge_correlation=own, **pair.true).power


CHECKS = {
    "stratum": (with_strata, {"12 items a stratum": (12,), "40 items a stratum": (40,)}),
    "prompt": (with_prompts, {"100 items, 3 prompts": (100, 3), "300 items, 5 prompts": (300, 5)}),
    "judge_score": (with_judge, {"50 labels": (50,), "200 labels": (200,)}),
}


def close_pairs(table):
    means = table.groupby("model")["score"].mean()
    reach = CLOSE_PAIR if table["score"].isin([0, 1]).all() else CLOSE_IN_SDS * table["score"].std()
    return [pair for pair in combinations(means.index, 2) if abs(means[pair[0]] - means[pair[1]]) <= reach]


def check(name, table, pilots, rng):
    role = next(role for role in ("prompt", "judge_score", "stratum") if role in table)
    pairs, pair_of = close_pairs(table), cache(lambda names: Pair(table, names, role))
    power_of, sizes = CHECKS[role]
    for size, counts in sizes.items():
        powers, refused = [], 0
        for index in rng.integers(len(pairs), size=pilots):
            try:
                powers.append(power_of(pair_of(pairs[index]), rng, *counts))
            except (planner.InputError, planner.Unreachable):
                refused += 1
        real = np.array(powers)
        print(
            f"{name}, {role}, pilots of {size}: mean power {real.mean():.0%}, "
            f"{np.mean(real >= 0.8):.0%} reach 80%, {np.mean(real < 0.7):.0%} under 70%, {refused} refused",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", metavar="FILE", type=Path)
    parser.add_argument("--pilots", type=int, default=200)
    options, rng = parser.parse_args(), np.random.default_rng(0)
    for name, table in [(path.name, pd.read_csv(path)) for path in options.files] or simulated(rng):
        check(name, table, options.pilots, rng)


if __name__ == "__main__":
    main()
