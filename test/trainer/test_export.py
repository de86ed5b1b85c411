"""Exports, read by the libraries that the trainers read them with."""

import json
import subprocess

import datasets
import pandas
import pyarrow.parquet
import pytest
from trl import DPOConfig, DPOTrainer, SFTConfig, SFTTrainer

import drygrade.verl
from server_process import CLI, write_jsonl
from tiny_model import load_tokenizer, untrained_model

FORMATS = ["trl", "verl", "openrlhf", "slime", "nemo-gym", "openai"]
# Labels whose keys differ by row, a row without any, alternatives in one row only, and text that Arrow may trip on.
ROWS = [
    {"custom_id": "1", "query": "List all.", "ground_truth_command": "ls -a", "optional_args": {"-a|--all": None}},
    {"custom_id": "2", "query": "Top 3 of é😀\0\ud800", "ground_truth_command": "head -n 3 'a \"b\"'"},
    {
        "custom_id": "3",
        "query": "Count the lines of f.",
        "ground_truth_command": "wc -l f",
        "optional_args": {"-l|--lines": None},
        "positional_args": ["f"],
        "alternatives": ["grep -c '' f"],
    },
]
RIGHT_ANSWERS = ["ls --all", "head -n3 'a \"b\"'", "grep -c '' f"]
REPLIES = [f"Hm.</think><output>{command}</output>" for command in RIGHT_ANSWERS]
ONE_STEP = {"max_steps": 1, "use_cpu": True, "bf16": False, "save_strategy": "no", "report_to": "none"}


@pytest.fixture
def write(tmp_path):
    def run(command, name, *flags):
        data = ["--dataset", write_jsonl(tmp_path / "rows.jsonl", ROWS), "--mode", "restricted"]
        subprocess.run([*CLI, "dataset", command, *data, "--out", tmp_path / name, *flags], check=True)
        return tmp_path / name

    return run


def load(path):
    kind = "parquet" if path.suffix == ".parquet" else "json"
    return datasets.load_dataset(kind, data_files=str(path), split="train", cache_dir=str(path.parent / "cache"))


@pytest.mark.parametrize("purpose", ["sft", "grpo"])
@pytest.mark.parametrize("layout", FORMATS)
def test_every_reader_gets_the_records_unchanged(write, layout, purpose):
    jsonl, parquet = (write("export", name, "--for", purpose, "--format", layout) for name in ("a.jsonl", "a.parquet"))
    records = [json.loads(line) for line in jsonl.read_bytes().splitlines()]
    assert len(records) == len(ROWS)
    assert pyarrow.parquet.read_table(parquet).to_pylist() == records
    assert load(parquet).to_list() == records
    assert load(jsonl).to_list() == records
    assert pandas.read_parquet(parquet, dtype_backend="pyarrow").to_dict("records") == records


def test_trl_columns_earn_the_maximum(write, server):
    columns = load(write("export", "a.parquet", "--for", "grpo")).to_dict()
    shares = [function(completions=REPLIES, **columns) for function in drygrade.Client(server.url).trl_reward_funcs()]
    assert [sum(each) for each in zip(*shares)] == [9.5, 9.5, 9.5]


def test_verl_labels_earn_the_maximum(write, server):
    rows = load(write("export", "a.parquet", "--for", "grpo", "--format", "verl"))
    assert [row["extra_info"]["index"] for row in rows] == [0, 1, 2]
    for row, reply in zip(rows, REPLIES):
        truth = row["reward_model"]["ground_truth"]
        result = drygrade.verl.compute_score(row["data_source"], reply, truth, row["extra_info"], url=server.url)
        assert result["score"] == 9.5


@pytest.mark.parametrize("name", ["a.jsonl", "a.parquet"])
def test_sft_trainer_learns_from_the_answer_alone(write, tmp_path, name):
    tokenizer = load_tokenizer()
    rows = load(write("export", name, "--for", "sft"))
    config = SFTConfig(str(tmp_path), **ONE_STEP)
    trainer = SFTTrainer(untrained_model(tokenizer), config, train_dataset=rows, processing_class=tokenizer)
    labels = trainer.data_collator([trainer.train_dataset[0]])["labels"]
    learnt = tokenizer.decode(labels[labels >= 0], skip_special_tokens=True).strip()
    assert learnt == "<think>\n\n</think>\n\n<output>\nls -a\n</output>"
    before = trainer.model.lm_head.weight.detach().clone()
    assert trainer.train().training_loss > 0
    assert not before.equal(trainer.model.lm_head.weight)


def test_dpo_trainer_takes_a_step_on_selected_pairs(write, tmp_path):
    rollouts = [{"custom_id": row["custom_id"], "completions": ["No.", reply]} for row, reply in zip(ROWS, REPLIES)]
    pairs = write("select", "a.parquet", "--for", "dpo", "--rollouts", write_jsonl(tmp_path / "r.jsonl", rollouts))
    tokenizer = load_tokenizer()
    models = untrained_model(tokenizer), untrained_model(tokenizer)
    config = DPOConfig(str(tmp_path), **ONE_STEP)
    trainer = DPOTrainer(*models, args=config, train_dataset=load(pairs), processing_class=tokenizer)
    assert len(trainer.train_dataset) == 3
    # The two models start out equal, which makes the first loss ln 2.
    assert trainer.train().training_loss == pytest.approx(0.693, abs=0.001)
