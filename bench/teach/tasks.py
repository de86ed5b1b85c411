"""Generated requests for everyday tools, and a judge that knows only what each request was generated from."""

import getopt
import json
import random
import re
import shlex
from dataclasses import dataclass
from typing import Any, Optional

WORDS = ["audit", "backup", "cache", "draft", "error", "index", "login", "notes", "queue", "report", "sales", "vault"]
VALUES = {
    "number": [str(number) for number in (*range(2, 20), 25, 30, 40, 50, 60, 100)],
    "word": WORDS,
    "file": [f"{word}.{extension}" for word in WORDS for extension in ("txt", "log", "csv")],
    "folder": [f"/{top}/{word}" for word in WORDS for top in ("srv", "data")],
}
MOST_OPTIONS = 3
VERDICTS = ("right", "no_answer", "wrong_command", "wrong_options", "wrong_values", "wrong_operands")


@dataclass(frozen=True)
class Tool:
    requests: str
    """Wordings, separated by `|`. They name kinds of `VALUES`."""
    operands: tuple[str, ...]
    options: dict[str, str]
    """Wordings by `short|long` name. One that names a kind of `VALUES` takes such a value."""

    def value_kind(self, option: str) -> Optional[str]:
        return next((kind for kind in VALUES if f"{{{kind}}}" in self.options[option]), None)


# Each reads its arguments as GNU getopt does, which is what the judge relies on.
TOOLS = {
    "grep": Tool("Search {file} for {word}|Find {word} in {file}", ("word", "file"), {
        "-i|--ignore-case": "ignoring case|in any letter case",
        "-n|--line-number": "with line numbers|numbering the lines",
        "-m|--max-count": "stopping after {number} matches|at most {number} matches",
        "-A|--after-context": "with {number} lines after|showing the next {number} lines",
    }),
    "sort": Tool("Sort {file}|Put the lines of {file} in order", ("file",), {
        "-r|--reverse": "in reverse order|backwards",
        "-f|--ignore-case": "ignoring case|in any letter case",
        "-k|--key": "on field {number}|by column {number}",
        "-T|--temporary-directory": "with scratch files in {folder}|using {folder} for scratch space",
    }),
    "du": Tool("Measure the size of {folder}|Show the disk usage of {folder}", ("folder",), {
        "-c|--total": "with a grand total|adding a total",
        "-a|--all": "with every file|files included",
        "-d|--max-depth": "{number} levels deep|to a depth of {number}",
        "-X|--exclude-from": "skipping the patterns in {file}|leaving out what {file} lists",
    }),
    "cp": Tool("Copy {file} to {folder}|Put a copy in {folder} of {file}", ("file", "folder"), {
        "-v|--verbose": "verbosely|saying what is done",
        "-i|--interactive": "asking before overwriting|with a prompt",
        "-S|--suffix": "with the backup suffix {word}|ending backups in {word}",
    }),
    "git clone": Tool("Clone {folder}|Make a working copy of the repository {folder}", ("folder",), {
        "-q|--quiet": "quietly|without progress output",
        "-n|--no-checkout": "without a checkout|checking nothing out",
        "-b|--branch": "on the branch {word}|starting at branch {word}",
        "-j|--jobs": "with {number} jobs|{number} at a time",
    }),
    "git fetch": Tool("Fetch from the remote {word}|Get new commits from {word}", ("word",), {
        "-q|--quiet": "quietly|without progress output",
        "-p|--prune": "dropping stale branches|with pruning",
        "-t|--tags": "with all tags|tags included",
        "-j|--jobs": "with {number} jobs|{number} at a time",
    }),
    "docker logs": Tool("Show the logs of the container {word}|Print what the container {word} wrote", ("word",), {
        "-f|--follow": "following new output|as it grows",
        "-t|--timestamps": "with times|dating each line",
        "-n|--tail": "just {number} lines|at most {number} lines",
    }),
    "docker build": Tool("Build an image from {folder}|Make a container image out of {folder}", ("folder",), {
        "-q|--quiet": "quietly|without progress output",
        "-t|--tag": "named {word}|tagging it {word}",
        "-f|--file": "by the recipe in {file}|with {file} as the Dockerfile",
    }),
    "pip install": Tool("Install the package {word}|Add {word} to Python", ("word",), {
        "-q|--quiet": "quietly|without progress output",
        "-U|--upgrade": "upgrading it|at its newest version",
        "-t|--target": "into {folder}|placing it in {folder}",
        "-c|--constraint": "within the limits of {file}|constrained by {file}",
    }),
    "pip download": Tool("Download the package {word}|Save the wheels of {word}", ("word",), {
        "-q|--quiet": "quietly|without progress output",
        "-d|--dest": "into {folder}|placing it in {folder}",
        "-c|--constraint": "within the limits of {file}|constrained by {file}",
    }),
}  # fmt: skip


@dataclass(frozen=True)
class Task:
    query: str
    command: str
    options: dict[str, Optional[str]]
    operands: list[str]

    def spell(self, draw: random.Random) -> str:
        """One of the right commands: options in any order, short or long, and a long one with or without `=`."""
        words = [self.command]
        for option, value in draw.sample(list(self.options.items()), len(self.options)):
            name = draw.choice(option.split("|"))
            words.append(name if value is None else name + draw.choice("= " if name.startswith("--") else " ") + value)
        return " ".join([*words, *self.operands])

    def row(self, draw: random.Random) -> dict[str, Any]:
        """With KaliBench's labels, which count a subcommand as an operand."""
        tool, *subcommand = self.command.split()
        return {
            "query": self.query,
            "tool_name": tool,
            "ground_truth_command": self.spell(draw),
            "optional_args": self.options,
            "positional_args": [*subcommand, *self.operands],
        }

    def judge(self, reply: str) -> str:
        """The first of `VERDICTS` that fits. The reply is only read, by Python's own `shlex` and `getopt`."""
        tool, command = TOOLS[self.command], self.command.split()
        try:
            words = shlex.split(extract_answer(reply))
        except ValueError:
            return "no_answer"
        if words[: len(command)] != command:
            return "wrong_command" if words else "no_answer"
        short = "".join(option[1] + (":" if tool.value_kind(option) else "") for option in tool.options)
        long = [option.split("|--")[1] + ("=" if tool.value_kind(option) else "") for option in tool.options]
        try:
            pairs, operands = getopt.gnu_getopt(words[len(command) :], short, long)
        except getopt.GetoptError:
            return "wrong_options"
        option_of = {name: option for option in tool.options for name in option.split("|")}
        # getopt completes a shortened name, which not all of these tools do.
        shortened = any(word.startswith("--") and word.split("=")[0] not in (*option_of, "--") for word in words)
        if shortened or {option_of[name] for name, _ in pairs} != set(self.options):
            return "wrong_options"
        if any(value != (self.options[option_of[name]] or "") for name, value in pairs):
            return "wrong_values"
        return "right" if operands == self.operands else "wrong_operands"


def extract_answer(reply: str) -> str:
    return ["", *re.findall(r"<output>(.*?)</output>", reply, re.DOTALL)][-1].strip()


def generate_task(draw: random.Random) -> Task:
    command, tool = draw.choice(list(TOOLS.items()))
    operands = {kind: draw.choice(VALUES[kind]) for kind in tool.operands}
    phrases = [draw.choice(tool.requests.split("|")).format(**operands)]
    options = {}
    for option in draw.sample(list(tool.options), draw.randint(1, MOST_OPTIONS)):
        kind = tool.value_kind(option)
        options[option] = value = kind and draw.choice(VALUES[kind])
        phrases.append(draw.choice(tool.options[option].split("|")).format(**dict.fromkeys(VALUES, value)))
    return Task(", ".join(phrases) + ".", command, options, list(operands.values()))


def generate_parts(sizes: dict[str, int]) -> dict[str, list[Task]]:
    """No two tasks, in one part or in two, have the same right commands. A part does not depend on later ones."""
    draw = random.Random("tasks")
    seen = set()
    parts: dict[str, list[Task]] = {part: [] for part in sizes}
    for part, size in sizes.items():
        while len(parts[part]) < size:
            task = generate_task(draw)
            meaning = json.dumps([task.command, task.options, task.operands], sort_keys=True)
            if meaning not in seen:
                seen.add(meaning)
                parts[part].append(task)
    return parts
