"""The teaching bench's judge, analysis and plumbing. Which reward teaches best is for the bench itself to say."""

import json
import random
import sys

import pytest

import drygrade
from server_process import ROOT

sys.path += [str(ROOT / "bench/teach"), str(ROOT / "recipes/paper")]
import teach
from analysis import paired_difference
from runs import string_match
from tasks import Task, generate_parts


def reply(command):
    return f"</think><output>{command}</output>"


@pytest.mark.parametrize(
    ("command", "verdict"),
    [
        ("git clone -q -b draft /srv/audit", "right"),
        ("git clone /srv/audit --branch='draft' --quiet", "right"),
        ("git clone -qbdraft -- /srv/audit", "right"),
        ("", "no_answer"),
        ("git clone -q -b 'draft /srv/audit", "no_answer"),
        ("git fetch -q -b draft /srv/audit", "wrong_command"),
        ("git clone -b draft /srv/audit", "wrong_options"),
        ("git clone -q -n -b draft /srv/audit", "wrong_options"),
        ("git clone -q -z -b draft /srv/audit", "wrong_options"),
        ("git clone --qui -b draft /srv/audit", "wrong_options"),
        ("git clone -q -b notes /srv/audit", "wrong_values"),
        ("git clone -q -b draft -b notes /srv/audit", "wrong_values"),
        ("git clone -q -b=draft /srv/audit", "wrong_values"),
        ("git clone -q -b draft /srv/audit copy", "wrong_operands"),
    ],
)
def test_the_judge(command, verdict):
    task = Task("", "git clone", {"-q|--quiet": None, "-b|--branch": "draft"}, ["/srv/audit"])
    assert task.judge(reply(command)) == verdict


@pytest.mark.parametrize("profile", ["strict", "kalibench"])
def test_every_spelling_is_right_and_earns_the_maximum(server, profile):
    draw = random.Random(1)
    tasks = generate_parts({"all": 300})["all"]
    replies = [reply(task.spell(draw)) for task in tasks]
    assert {task.judge(each) for task, each in zip(tasks, replies)} == {"right"}
    with drygrade.Client(server.url, profile=profile) as client:
        assert set(client.score_each(replies, [task.row(draw) for task in tasks]).reward) == {9.5}


def test_string_match_takes_only_the_truths_own_spelling():
    completions = [[{"role": "assistant", "content": reply(each)}] for each in (" du -a x ", "du --all x")]
    assert string_match(completions, ground_truth_command=["du -a x"] * 2) == [1.5, 0]


def test_no_command_is_in_two_parts():
    first, second = (
        {tuple(sorted([task.command, *map(str, task.options.items()), *task.operands])) for task in part}
        for part in generate_parts({"first": 1000, "second": 1000}).values()
    )
    assert len(first | second) == 2000


def test_an_interval_holds_the_spread_of_seeds_and_of_rows():
    # The seeds gain 50 and 25 points, and the rows 100, 50, 0 and 0.
    gain = paired_difference([[1, 1, 1, 0], [1, 0, 1, 0]], [[0, 0, 1, 0]])
    assert gain == pytest.approx({"mean": 37.5, "margin": 12.706 * (312.5 / 2 + 6875 / 3 / 4) ** 0.5})


def test_a_short_run_trains_every_reward_on_every_seed(tmp_path, monkeypatch):
    flags = "--rows 8 --held-out 4 --sft-steps 1 --steps 1 --prompts 1 --seeds 2"
    monkeypatch.setattr(sys, "argv", ["teach.py", *flags.split(), "--out", str(tmp_path)])
    teach.main()
    results = json.loads((tmp_path / "results.json").read_text())
    expected = [(reward, seed) for reward in ("strict", "kalibench", "string") for seed in (1, 2)]
    assert [(run["reward"], run["seed"]) for run in results["runs"][1:]] == expected
    # One step teaches no command.
    assert {run["percent"]["right"] for run in results["runs"]} == {0}
    assert results["differences"]["strict - string match"] == {"mean": 0, "margin": 0}
    assert (tmp_path / "results.png").read_bytes().startswith(b"\x89PNG")
