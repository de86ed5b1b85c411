"""The model that SFT starts from."""

from collections.abc import Iterable
from pathlib import Path

import tokenizers
import transformers

END = "<|end|>"
PLAIN_TEMPLATE = (
    "{% for message in messages %}{{ message.content }}"
    "{{ eos_token if message.role == 'assistant' else '\\n' }}{% endfor %}"
)


def save_untrained_model(texts: Iterable[str], folder: Path, seed: int) -> None:
    """Small enough for one CPU core. The tokenizer learns its pieces from `texts`, which must hold no held-out row."""
    pieces = tokenizers.ByteLevelBPETokenizer()
    pieces.train_from_iterator(texts, vocab_size=1024, special_tokens=["<|pad|>", END], show_progress=False)
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizers.Tokenizer.from_str(pieces.to_str()),
        eos_token=END,
        pad_token="<|pad|>",
        chat_template=PLAIN_TEMPLATE,
    )
    tokenizer.add_tokens(["<think>", "</think>", "<output>", "</output>"])
    transformers.set_seed(seed)
    config = transformers.LlamaConfig(
        vocab_size=len(tokenizer),
        hidden_size=128,
        intermediate_size=256,
        num_hidden_layers=2,
        num_attention_heads=8,
        # With the usual 0.02, so narrow a model takes far longer to start copying values from the request.
        initializer_range=0.06,
        tie_word_embeddings=True,
        bos_token_id=None,
        eos_token_id=tokenizer.eos_token_id,
        pad_token_id=tokenizer.pad_token_id,
    )
    transformers.LlamaForCausalLM(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def save_pretrained_model(name: str, folder: Path) -> None:
    """A base model has no chat template, and gets a plain one."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    tokenizer.chat_template = tokenizer.chat_template or PLAIN_TEMPLATE
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    transformers.AutoModelForCausalLM.from_pretrained(name).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
