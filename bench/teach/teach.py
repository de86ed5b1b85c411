"""Trains one SFT checkpoint, then GRPO from it under three rewards with paired seeds, and judges held-out replies.

The rewards are `strict`, `kalibench`, and `string`, an exact match with the truth's text. Writes OUT/results.json,
OUT/results.png and each run's replies. A GPU is used where there is one.
"""

import argparse
import json
import multiprocessing
import random
import subprocess
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from analysis import T_POINTS, compare, plot
from runs import greedy_replies, run_grpo, run_sft
from server_process import CLI, write_jsonl
from start_model import save_pretrained_model, save_untrained_model
from tasks import VERDICTS, Task, generate_parts

REWARDS = ("strict", "kalibench", "string")
PILOT_SEED = 100
# Every token costs time, and so small a model cannot read instructions.
BARE_TEMPLATES = {"system": "", "unrestricted": {"user": "{{query}}"}}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("--model", help="a pretrained model's id or folder (default: a tiny one that starts from nothing)")
    add("--rows", type=int, default=4000, help="for each of SFT and GRPO")
    add("--held-out", type=int, default=1000, help="rows to judge")
    add("--sft-steps", type=int, default=500, help="of 32 rows each")
    add("--sft-rate", type=float, default=2e-3, help="SFT's learning rate")
    add("--steps", type=int, default=20, help="of GRPO")
    add("--prompts", type=int, default=16, help="in a GRPO step, with 8 replies to each")
    add("--rates", type=float, nargs=3, default=[2e-4, 2e-4, 2e-4], metavar=REWARDS, help="GRPO's learning rates")
    add("--seeds", type=int, default=5, choices=list(T_POINTS))
    add(
        "--pilot", type=float, nargs="*", metavar="RATE", help="try these rates instead, on another seed and other rows"
    )
    add("--jobs", type=int, default=1, help="runs at a time")
    add("--out", type=Path, default=Path("outputs/teach"))
    return parser.parse_args()


def export(rows: list[dict[str, Any]], part: str, out: Path) -> list[dict[str, Any]]:
    command = [*CLI, "dataset", "export", "--for", "sft" if part == "sft" else "grpo", "--out", f"{out / part}.jsonl"]
    command += ["--dataset", write_jsonl(out / f"{part}-rows.jsonl", rows), "--mode", "unrestricted"]
    command += ["--output-policy", "thinking", "--templates", write_jsonl(out / "templates.json", [BARE_TEMPLATES])]
    subprocess.run(command, check=True)
    with (out / f"{part}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def judge(checkpoint: Path, held_out: list[tuple[Any, Task]]) -> dict[str, Any]:
    replies = greedy_replies(checkpoint, [prompt for prompt, _ in held_out])
    verdicts = [task.judge(reply) for reply, (_, task) in zip(replies, held_out)]
    judged = zip(held_out, replies, verdicts)
    write_jsonl(
        checkpoint.with_name("replies.jsonl"),
        ({"query": task.query, "reply": reply, "verdict": verdict} for (_, task), reply, verdict in judged),
    )
    return {"percent": {each: 100 * verdicts.count(each) / len(verdicts) for each in VERDICTS}, "verdicts": verdicts}


def teach(arguments: argparse.Namespace, start: Path, held_out: list[Any], run: dict[str, Any]) -> dict[str, Any]:
    settings = {
        "model_name_or_path": start,
        "data": arguments.out / "grpo.jsonl",
        "output_dir": arguments.out / "{reward}-{rate}-{seed}".format(**run),
        "max_steps": arguments.steps,
        "per_device_train_batch_size": 8 * arguments.prompts,
        "learning_rate": run["rate"],
        "seed": run["seed"],
    }
    return {**run, **judge(run_grpo(run["reward"], settings), held_out)}


def plan(arguments: argparse.Namespace) -> list[dict[str, Any]]:
    if arguments.pilot is not None:
        return [{"reward": each, "rate": rate, "seed": PILOT_SEED} for each in REWARDS for rate in arguments.pilot]
    seeds = range(1, arguments.seeds + 1)
    rates = zip(REWARDS, arguments.rates)
    return [{"reward": reward, "rate": rate, "seed": seed} for reward, rate in rates for seed in seeds]


def prepare(arguments: argparse.Namespace) -> tuple[Path, list[tuple[Any, Task]]]:
    """The SFT checkpoint, and the held-out prompts with their tasks."""
    out: Path = arguments.out
    out.mkdir(parents=True, exist_ok=True)
    sizes = {"sft": arguments.rows, "grpo": arguments.rows, "pilot": arguments.held_out, "test": arguments.held_out}
    tasks = generate_parts(sizes)
    held_out = "test" if arguments.pilot is None else "pilot"
    draw = random.Random("spellings")
    rows = {part: export([task.row(draw) for task in tasks[part]], part, out) for part in ("sft", "grpo", held_out)}
    if arguments.model:
        save_pretrained_model(arguments.model, out / "start")
    else:
        texts = (text for row in rows["sft"] for text in (row["query"], row["ground_truth_command"]))
        save_untrained_model(texts, out / "start", seed=0)
    settings = {
        "model_name_or_path": out / "start",
        "data": out / "sft.jsonl",
        "output_dir": out / "sft",
        "max_steps": arguments.sft_steps,
        "per_device_train_batch_size": 32,
        "learning_rate": arguments.sft_rate,
    }
    by_query = {task.query: task for task in tasks[held_out]}
    return run_sft(settings), [(row["prompt"], by_query[row["query"]]) for row in rows[held_out]]


def main() -> None:
    arguments = parse_arguments()
    start, held_out = prepare(arguments)
    runs = [{"reward": "sft", "rate": arguments.sft_rate, "seed": "-", **judge(start, held_out)}]
    # A forked process cannot use the GPU.
    with ProcessPoolExecutor(arguments.jobs, multiprocessing.get_context("spawn")) as pool:
        each = pool.map if arguments.jobs > 1 else map
        runs += each(partial(teach, arguments, start, held_out), plan(arguments))

    differences = compare(runs) if arguments.pilot is None else {}
    summaries = [{name: value for name, value in run.items() if name != "verdicts"} for run in runs]
    results = {"settings": vars(arguments), "runs": summaries, "differences": differences}
    (arguments.out / "results.json").write_text(json.dumps(results, indent=2, default=str))
    plot(results, arguments.out / "results.png")
    for run in runs:
        shares = "  ".join(f"{verdict} {share:4.1f}%" for verdict, share in run["percent"].items())
        print(f"{run['reward']:9}  rate {run['rate']:<6}  seed {run['seed']:>3}  {shares}")
    for name, gap in differences.items():
        print(f"{name:24} {gap['mean']:+5.1f} ± {gap['margin']:.1f} points")


if __name__ == "__main__":
    main()
