"""Label objects that have passed through Arrow carry every other row's flags. No score may change in silence."""

import json
import warnings

import pyarrow
import pytest

from drygrade import Client, RequestRefused
from rollouts import columns, reply
from server_process import SKIP_SHARED, read_kalibench

pytestmark = pytest.mark.skipif(SKIP_SHARED, reason="../shared is absent")


def as_objects(row):
    options, operands = (
        json.loads(row[name]) if isinstance(row[name], str) else row[name]
        for name in ("optional_args", "positional_args")
    )
    return {**row, "optional_args": options, "positional_args": [str(operand) for operand in operands]}


@pytest.fixture(scope="module")
def rows_and_replies():
    replies = {
        each["custom_id"]: each["response"]["body"]["choices"][0]["message"]
        for each in read_kalibench("predictions.jsonl")
    }
    rows = [as_objects(row) for row in read_kalibench("labels.jsonl")]
    # Arrow takes only one type for a flag's values.
    rows = [row for row in rows if all(isinstance(value, (str, type(None))) for value in row["optional_args"].values())]
    return [(row, "So.</think>" + replies[row["custom_id"]]["content"]) for row in rows[::7][:300]]


@pytest.mark.parametrize("profile", ["strict", "kalibench"])
@pytest.mark.parametrize("prompts_per_batch", [1, 4])
def test_a_padded_batch_scores_as_a_clean_one_or_is_refused(server, rows_and_replies, profile, prompts_per_batch):
    client = Client(server.url, profile=profile)
    rows, replies = zip(*rows_and_replies)
    padded = pyarrow.Table.from_pylist(rows).to_pylist()
    assert len(padded[0]["optional_args"]) > 100
    refused = 0
    for start in range(0, len(rows), prompts_per_batch):
        batch = slice(start, start + prompts_per_batch)
        try:
            scores = client.score_each(replies[batch], padded[batch])
        except RequestRefused as error:
            assert error.code == "padded_labels"
            refused += 1
        else:
            assert scores == client.score_each(replies[batch], rows[batch]), rows[batch]
    assert (refused == len(rows) / prompts_per_batch) == (profile == "kalibench")


def test_a_column_of_objects_warns_since_slight_padding_looks_like_a_label(server):
    rows = [
        {"tool_name": "ls", "ground_truth_command": f"ls {flag}", "optional_args": {flag: None}}
        for flag in ("-a", "-l")
    ]
    first = pyarrow.Table.from_pylist(rows).to_pylist()[0]
    tool_score = Client(server.url).trl_reward_funcs()[0]
    with pytest.warns(UserWarning, match="JSON text"):
        tool_score(completions=[reply("ls -a")], **columns([first]))
    with warnings.catch_warnings(action="error"):
        tool_score(completions=[reply("ls -a")], **columns([{**first, "optional_args": '{"-a": null}'}]))
