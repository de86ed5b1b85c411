"""Real GRPOTrainer steps on scripted text, which TRL parses itself. No command is ever run."""

import subprocess

import pyarrow.parquet
import pytest
from datasets import Dataset, load_dataset
from trl import GRPOTrainer
from trl.chat_template_utils import add_response_schema, qwen3_chat_template

from drygrade import Client
from scripted import logged_config
from server_process import CLI, write_jsonl
from tiny_model import load_tokenizer, untrained_model

ROW = {"custom_id": "du", "query": "How large is /srv?", "ground_truth_command": "du -sh /srv"}
BLOCK = "<output>du -hs /srv</output>"


def call(command):
    return f'<tool_call>\n{{"name": "bash", "arguments": {{"command": "{command}"}}}}\n</tool_call>'


def qwen_tokenizer():
    tokenizer = load_tokenizer()
    tokenizer.chat_template = qwen3_chat_template
    return add_response_schema(tokenizer)


def one_step(server, folder, tokenizer, replies, dataset=None, **arguments):
    """Returns the completions table, in the order of `replies`."""

    class Scripted(GRPOTrainer):
        def _generate_single_turn(self, prompt_ids, images, num_generations):
            texts = replies if num_generations > 1 else ["<think>So.</think>Done."] * len(prompt_ids)
            return tokenizer([text + tokenizer.eos_token for text in texts])["input_ids"], None, None

    trainer = Scripted(
        model=untrained_model(tokenizer),
        processing_class=tokenizer,
        reward_funcs=Client(server.url).trl_reward_funcs(),
        train_dataset=dataset or Dataset.from_list([{**ROW, "prompt": [{"role": "user", "content": ROW["query"]}]}]),
        args=logged_config(folder, steps=1, generations=len(replies), batch_size=len(replies)),
        **arguments,
    )
    trainer.train()
    assert trainer.state.log_history[0]["grad_norm"] > 0
    return pyarrow.parquet.read_table(folder / "completions/completions_00001.parquet").to_pydict()


def raw_rewards(server, replies):
    return server.rewards([{"truth": ROW, "completions": replies}])["reward"]


def test_a_step_with_a_shell_tool(server, tmp_path):
    received = []

    def bash(command: str) -> int:
        """Takes a shell command.

        Args:
            command: The command.
        """
        received.append(command)
        return 0

    rows, prompts = write_jsonl(tmp_path / "rows.jsonl", [ROW]), str(tmp_path / "prompts.jsonl")
    export = ["dataset", "export", "--for", "grpo", "--mode", "unrestricted", "--answer-format", "tool_call"]
    subprocess.run([*CLI, *export, "--dataset", rows, "--out", prompts], check=True)
    replies = [
        f"<think>Sum it.</think>{call('du -hs /srv')}",
        f"<think>\n\n</think>{call('du -sh /srv')}",
        f"<think>Sum it.</think>{call('id')}\n{call('du -sh /srv')}",
        "<think>Sum it.</think>I cannot.",
    ]
    dataset = load_dataset("json", data_files=prompts, split="train", cache_dir=str(tmp_path / "cache"))
    table = one_step(server, tmp_path, qwen_tokenizer(), replies, dataset, tools=[bash])
    assert received == ["du -hs /srv", "du -sh /srv", "id", "du -sh /srv"]
    assert table["reward"][:2] == [9.5, 9.5]
    assert table["exact_match"] == [2, 2, 0, -2]


def test_a_reply_earns_the_same_parsed_as_raw_and_select_reads_the_log(server, tmp_path):
    replies = [f"<think>So.</think>{BLOCK}<think>But", f"<think>\n\n</think>{BLOCK}", BLOCK, f"<think>Maybe {BLOCK}"]
    assert one_step(server, tmp_path, qwen_tokenizer(), replies)["reward"] == raw_rewards(server, replies)

    select = ["dataset", "select", "--for", "sft", "--mode", "unrestricted", "--out", str(tmp_path / "sft.jsonl")]
    select += ["--dataset", write_jsonl(tmp_path / "rows.jsonl", [ROW])]
    subprocess.run([*CLI, *select, "--rollouts", tmp_path / "completions/completions_00001.parquet"], check=True)
    assert BLOCK in (tmp_path / "sft.jsonl").read_text()


def test_markers_that_are_special_tokens_reach_the_server(server, tmp_path):
    tokenizer = load_tokenizer()
    tokenizer.add_special_tokens({"additional_special_tokens": ["[THINK]", "[/THINK]"]})
    replies = [f"[THINK]So.[/THINK]{BLOCK}", f"[THINK]Maybe {BLOCK}"]
    assert one_step(server, tmp_path, tokenizer, replies)["reward"] == raw_rewards(server, replies) == [9.5, -6]


def test_without_a_trainer_the_tokenizer_is_an_argument(server):
    tokenizer = qwen_tokenizer()
    batch = {
        "completions": [[{"role": "assistant", "content": BLOCK, "reasoning_content": "But"}]],
        "completion_ids": tokenizer([f"{BLOCK}<think>But"])["input_ids"],
        "ground_truth_command": [ROW["ground_truth_command"]],
    }
    assert Client(server.url).trl_reward_funcs(tokenizer=tokenizer)[0](**batch) == [-1]
    with pytest.warns(UserWarning, match="tokenizer="):
        Client(server.url).trl_reward_funcs()[0](**batch)
