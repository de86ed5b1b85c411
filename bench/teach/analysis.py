"""Paired differences between the rewards, and their picture."""

from pathlib import Path
from typing import Any

import numpy
from matplotlib.figure import Figure

# The 97.5% point of Student's t, by number of seeds.
T_POINTS = {2: 12.706, 3: 4.303, 5: 2.776, 10: 2.262}
NAMES = {"sft": "SFT alone", "strict": "strict", "kalibench": "kalibench", "string": "string match"}
PAIRS = [("strict", "sft"), ("kalibench", "sft"), ("string", "sft"), ("strict", "kalibench"), ("strict", "string")]
COLOUR = "#0072b2"


def paired_difference(first: Any, second: Any) -> dict[str, float]:
    """Of two tables of right answers, by seed and row: the mean in points, and half its 95% interval.

    Seeds and rows are both samples, so their variances add. That counts the noise of a single answer twice, and t
    has only the seeds' degrees of freedom: the interval errs wide.
    """
    difference = 100 * (numpy.array(first, float) - numpy.array(second, float))
    by_seed, by_row = difference.mean(axis=1), difference.mean(axis=0)
    variance = by_seed.var(ddof=1) / len(by_seed) + by_row.var(ddof=1) / len(by_row)
    return {"mean": float(by_seed.mean()), "margin": float(T_POINTS[len(by_seed)] * variance**0.5)}


def compare(runs: list[dict[str, Any]]) -> dict[str, dict[str, float]]:
    """Each reward's runs come in the same order of seeds."""
    right = {
        reward: [[verdict == "right" for verdict in run["verdicts"]] for run in runs if run["reward"] == reward]
        for reward in NAMES
    }
    return {f"{NAMES[one]} - {NAMES[other]}": paired_difference(right[one], right[other]) for one, other in PAIRS}


def plot(results: dict[str, Any], path: Path) -> None:
    figure = Figure(figsize=(10, 3.4), layout="constrained")
    scores, gaps = figure.subplots(1, 2)
    for reward, name in NAMES.items():
        right = [run["percent"]["right"] for run in results["runs"] if run["reward"] == reward]
        scores.plot(right, [name] * len(right), "o", color=COLOUR, alpha=0.5)
    scores.set(title="Held-out greedy replies, a dot for each seed", xlabel="Right (%)")
    for name, gap in results["differences"].items():
        gaps.errorbar(gap["mean"], [name], xerr=gap["margin"], fmt="o", color=COLOUR, capsize=3)
    gaps.axvline(0, color="black", linewidth=0.8)
    gaps.set(title="Paired differences, with 95% intervals", xlabel="Points")
    for panel in figure.axes:
        panel.margins(y=0.15)
        panel.invert_yaxis()
        panel.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)
