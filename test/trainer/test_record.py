"""A real GRPO run leaves a record with its steps, which the report reads as it reads TRL's own tables."""

import csv
import json
import subprocess
from itertools import cycle

import pytest
from datasets import Dataset
from trl import GRPOTrainer

from drygrade import Client
from rollouts import GROUPS, ROWS
from scripted import as_rollout, logged_config
from server_process import CLI, Server, write_jsonl
from tiny_model import load_tokenizer, untrained_model

STEPS = 3


def train(url, output_dir):
    tokenizer = load_tokenizer()
    replies = {group["truth"]["query"]: cycle(group["completions"][:3]) for group in GROUPS}

    def rollout(prompts, trainer):
        return as_rollout(tokenizer, prompts, [next(replies[prompt]) for prompt in prompts])

    trainer = GRPOTrainer(
        model=untrained_model(tokenizer),
        processing_class=tokenizer,
        reward_funcs=Client(url).trl_reward_funcs(),
        rollout_func=rollout,
        train_dataset=Dataset.from_list([{**row, "prompt": row["query"]} for row in ROWS]),
        args=logged_config(output_dir, steps=STEPS, generations=4, batch_size=8),
    )
    trainer.train()
    return [log["reward"] for log in trainer.state.log_history if "reward" in log]


def overall_lines(out, *arguments):
    subprocess.run([*CLI, "report", *arguments, "--out", out], check=True)
    with open(out, encoding="utf-8") as table:
        return [line for line in csv.DictReader(table) if not line["tool"]]


@pytest.mark.parametrize("transport", ["url", "grpc_url"])
def test_the_report_shows_the_rewards_that_trl_logged(transport, tmp_path):
    with Server("--record", tmp_path / "record") as server:
        rewards = train(getattr(server, transport), tmp_path / "trl")
        server.process.terminate()
        server.process.wait()

    (file,) = (tmp_path / "record").iterdir()
    groups = [json.loads(line) for line in file.read_text().splitlines()[1:]]
    assert sorted((group["step"], group["custom_id"], group["query"]) for group in groups) == sorted(
        (step, row["custom_id"], row["query"]) for step in range(STEPS) for row in ROWS
    )
    from_record = overall_lines(tmp_path / "record.csv", tmp_path / "record")
    from_logs = overall_lines(
        tmp_path / "logs.csv", tmp_path / "trl", "--dataset", write_jsonl(tmp_path / "r.jsonl", ROWS)
    )
    for lines in (from_record, from_logs):
        assert [float(line["reward"]) for line in lines] == pytest.approx(rewards, abs=1e-5)
    assert [line["exact"] for line in from_record] == [line["exact"] for line in from_logs]
