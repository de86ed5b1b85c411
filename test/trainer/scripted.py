"""What GRPO runs on scripted text share."""

from trl import GRPOConfig


def logged_config(output_dir, steps, generations, batch_size):
    """On the CPU, with every step and its completions logged."""
    return GRPOConfig(
        output_dir=str(output_dir),
        max_steps=steps,
        num_generations=generations,
        per_device_train_batch_size=batch_size,
        logging_steps=1,
        log_completions=True,
        save_strategy="no",
        report_to="none",
        use_cpu=True,
        bf16=False,
    )


def as_rollout(tokenizer, prompts, completions):
    """What a `rollout_func` returns for these texts."""
    completion_ids = tokenizer(completions)["input_ids"]
    logprobs = [[0.0] * len(ids) for ids in completion_ids]
    return {"prompt_ids": tokenizer(prompts)["input_ids"], "completion_ids": completion_ids, "logprobs": logprobs}
