"""One GRPO step on each rank, with scripted rollouts in place of sampling: `scripted_step.py URL OUTPUT_DIR`."""

import sys

from datasets import Dataset
from trl import GRPOTrainer

from drygrade import Client
from rollouts import GROUPS
from scripted import as_rollout, logged_config
from tiny_model import load_tokenizer, untrained_model

url, output_dir = sys.argv[1:]
tokenizer = load_tokenizer()
group = GROUPS[0]


def rollout(prompts, trainer):
    """The one group of four is cut between the two ranks."""
    start = trainer.accelerator.process_index * len(prompts)
    return as_rollout(tokenizer, prompts, group["completions"][start : start + len(prompts)])


trainer = GRPOTrainer(
    model=untrained_model(tokenizer),
    processing_class=tokenizer,
    reward_funcs=Client(url).trl_reward_funcs(asynchronous=True, explain=True),
    rollout_func=rollout,
    train_dataset=Dataset.from_list([{**group["truth"], "prompt": group["truth"]["query"]}]),
    args=logged_config(output_dir, steps=1, generations=4, batch_size=2),
)
trainer.train()
trainer.save_state()
