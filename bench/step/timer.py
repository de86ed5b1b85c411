"""Times the yardstick and the client's six TRL functions. `main.ts` sends steps and reads seconds, a JSON line each."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from time import perf_counter
from typing import Any

import drygrade
import yardstick


def time_yardstick(step: dict[str, Any]) -> float:
    started = perf_counter()
    yardstick.trainer_step(step["rows"], step["replies"])
    return perf_counter() - started


def time_client(functions: list[Callable[..., Any]], step: dict[str, Any]) -> tuple[float, float]:
    """Also gives the sum of the rewards, for a check against the library's."""
    metrics: dict[str, Any] = {}
    arguments = {**step["arguments"], "log_metric": metrics.__setitem__, "log_extra": metrics.__setitem__}
    started = perf_counter()
    shares = [function(**arguments) for function in functions]
    return perf_counter() - started, sum(map(sum, shares))


def main() -> None:
    functions = drygrade.Client(sys.argv[1]).trl_reward_funcs()
    for line in sys.stdin:
        step = json.loads(line)
        timing = {"yardstick": time_yardstick(step)}
        timing["ours"], timing["total"] = time_client(functions, step)
        print(json.dumps(timing), flush=True)


if __name__ == "__main__":
    main()
