"""One training run of the paper's recipe, and its model's greedy replies."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

from server_process import Server
from tasks import extract_answer
from train import build_trainer, prefill_think, train

REPLY_TOKENS = 48
REPLY_BATCH = 250
FLAGS = (
    "--gradient_accumulation_steps 1 --use_peft false --optim adamw_torch --dtype float32 --bf16 false "
    "--gradient_checkpointing false --prompt_length_quantile 1 --save_strategy no --logging_steps 50 "
    "--disable_tqdm true"
)


def string_match(completions: Sequence[Any], ground_truth_command: Sequence[str], **_more: Any) -> list[float]:
    """A quarter of the six points that drygrade's four command components give together."""
    answers = (extract_answer(messages[-1]["content"]) for messages in completions)
    return [1.5 * (answer == truth) for answer, truth in zip(answers, ground_truth_command)]


def recipe_flags(settings: dict[str, Any]) -> list[str]:
    return [*shlex.split(FLAGS), *(f"--{name}={value}" for name, value in settings.items())]


def run_sft(settings: dict[str, Any]) -> Path:
    return train(build_trainer("sft", recipe_flags(settings)))


def run_grpo(reward: str, settings: dict[str, Any]) -> Path:
    with Server("--profile", "strict" if reward == "string" else reward) as server:
        fixed = {"url": server.url, "use_vllm": False, "beta": 0, "max_completion_length": REPLY_TOKENS}
        trainer = build_trainer("grpo", recipe_flags({**fixed, **settings}))
        if reward == "string":
            # The format's two components stay, so that the rewards differ only in how they read the command.
            trainer.reward_funcs = [
                function if function.__name__.startswith("format_") else string_match
                for function in trainer.reward_funcs
            ]
        return train(trainer)


def greedy_replies(checkpoint: Path, prompts: Sequence[Any]) -> list[str]:
    """Every checkpoint gets GRPO's prompts, with `<think>` prefilled."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(checkpoint, padding_side="left")
    prefill_think(tokenizer)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    model = transformers.AutoModelForCausalLM.from_pretrained(checkpoint).to(device)
    replies: list[str] = []
    for start in range(0, len(prompts), REPLY_BATCH):
        batch = tokenizer.apply_chat_template(
            prompts[start : start + REPLY_BATCH],
            add_generation_prompt=True,
            padding=True,
            return_tensors="pt",
            return_dict=True,
        ).to(device)
        ids = model.generate(**batch, max_new_tokens=REPLY_TOKENS, do_sample=False)
        replies += tokenizer.batch_decode(ids[:, batch["input_ids"].shape[1] :], skip_special_tokens=True)
    return replies
