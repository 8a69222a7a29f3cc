"""Simulated classifiers, the same on every machine."""

import numpy as np
import pandas as pd


def classified(items=240, classes=2, cluster_size=1):
    """A long table: systems a and b, each with a `label` and a `chance` that the item is of class 1."""
    place = np.arange(items)

    def noise(salt):
        return (place**2 * (37 + salt) + place * 101 * salt + salt) % 997 / 997

    truth = (classes * noise(1) ** 2).astype(int)
    frames = []
    for salt, (model, skill) in enumerate({"a": 0.25, "b": 0.33}.items(), 2):
        wrong = (truth + 1 + place % (classes - 1)) % classes
        chance = (skill * (truth == 1) + 0.4 * noise(7) + 0.25 * noise(salt)).round(2)
        label = np.where(0.6 * noise(7) + 0.4 * noise(salt) < 0.42 + skill, truth, wrong)
        columns = {"model": model, "item": place, "truth": truth, "label": label, "chance": chance}
        frames.append(
            pd.DataFrame(columns | ({"cluster": place // cluster_size} if cluster_size > 1 else {}))
        )
    return pd.concat(frames, ignore_index=True)
