"""How far each reward agrees with NL2Bash's judges, through a real server. Run it with `npm run bench:agreement`."""

import argparse
import difflib
import json
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import drygrade
from server_process import SHARED, Server

Row = dict[str, Any]
Rewards = Callable[[list[Row]], list[float]]

JUDGED = SHARED / "nl2bash" / "judged.jsonl"
MAXIMUM = 9.5
# NeMo Gym's terminus verifier accepts from this similarity on.
SIMILAR = 0.9
RUNS = 15


def reply_of(row: Row) -> str:
    return f"</think><output>{row['prediction']}</output>"


def through_client(url: str, profile: str) -> Rewards:
    client = drygrade.Client(url, profile=profile)
    return lambda rows: client.score_each([reply_of(row) for row in rows], [row["id"] for row in rows]).reward


def through_trl(url: str) -> Rewards:
    functions = drygrade.Client(url).trl_reward_funcs()

    def rewards(rows: list[Row]) -> list[float]:
        batch = {"completions": [reply_of(row) for row in rows], "custom_id": [row["id"] for row in rows]}
        return [sum(parts) for parts in zip(*(function(prompts=[], **batch) for function in functions))]

    return rewards


def similarity(rows: list[Row]) -> list[float]:
    return [
        max(
            difflib.SequenceMatcher(None, truth, row["prediction"]).ratio()
            for truth in [row["ground_truth_command"], *row["alternatives"]]
        )
        for row in rows
    ]


def table_row(name: str, rows: list[Row], score: Rewards, accepted: float) -> str:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        rewards = score(rows)
        times.append(time.perf_counter() - start)
    right: dict[str, list[float]] = defaultdict(list)
    wrong: dict[str, list[float]] = defaultdict(list)
    for row, reward in zip(rows, rewards):
        (right if row["right"] else wrong)[row["query"]].append(round(reward, 9))
    columns = [[reward >= accepted for group in side.values() for reward in group] for side in (right, wrong)]
    columns.append([bad > good for query, group in right.items() for good in group for bad in wrong[query]])
    shares = [f"{sum(column) / len(column):.1%} ({sum(column)} of {len(column):,})" for column in columns]
    return f"| {name} | {' | '.join(shares)} | {sorted(times)[RUNS // 2] / len(rows) * 1e6:.0f} µs |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all-interfaces", action="store_true", help="also score over gRPC, and as TRL does")
    arguments = parser.parse_args()
    lines = JUDGED.read_text(encoding="utf-8").splitlines()
    rows = [{**json.loads(line), "id": f"row-{number}"} for number, line in enumerate(lines, 1)]
    with Server("--dataset", str(JUDGED)) as server:
        rewards = {name: through_client(server.url, name) for name in ("strict", "kalibench")}
        if arguments.all_interfaces:
            rewards["strict, gRPC"] = through_client(server.grpc_url, "strict")
            rewards["strict, TRL"] = through_trl(server.url)
        print("| Reward | Right accepted | Wrong accepted | Pairs in the wrong order | Time per rollout |")
        print("| --- | ---: | ---: | ---: | ---: |")
        for name, score in rewards.items():
            print(table_row(name, rows, score, MAXIMUM))
    print(table_row(f"String similarity of {SIMILAR}", rows, similarity, SIMILAR))


if __name__ == "__main__":
    main()
