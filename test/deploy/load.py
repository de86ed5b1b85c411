"""Scores through the proxy from several threads until stdin closes, and compares each answer with a lone server's.

Arguments: the proxy's URL, the lone server's URL, and the client's `retry_for`. Prints one line per request.
A line of input sets the pause between a thread's requests, in seconds.
"""

import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import drygrade

THREADS = 4
MOST_REQUESTS_PER_THREAD = 20_000

proxy_url, lone_url, retry_for = sys.argv[1:]
generator = random.Random(7)
stopping = threading.Event()
pause = 0.0


def draw_group():
    lines = generator.randrange(1000)
    answers = [f"head -n {lines} a.txt", f"head -n {lines + 1} a.txt", "head a.txt", "tail a.txt", ""]
    completions = [f"<think>Hm.</think><output>{generator.choice(answers)}</output>" for _ in range(8)]
    return {"truth": {"ground_truth_command": answers[0]}, "completions": completions}


# The last is large enough to go to a worker thread.
steps = [[draw_group() for _ in range(groups)] for groups in [1, 4, 4, 4, 16] * 4 + [250]]
with drygrade.Client(lone_url) as lone:
    expected = [lone.score(step) for step in steps]
assert len(set(expected[-1].reward)) == 5
client = drygrade.Client(proxy_url, retry_for=float(retry_for))


def keep_scoring(first):
    for count in range(MOST_REQUESTS_PER_THREAD):
        if stopping.wait(pause):
            return
        index = (first + count) % len(steps)
        try:
            outcome = "same" if client.score(steps[index]) == expected[index] else "different"
        except drygrade.DrygradeError as error:
            outcome = f"lost: {error}"
        sys.stdout.write(f"{outcome}\n")
        sys.stdout.flush()


with ThreadPoolExecutor(THREADS) as pool:
    threads = [pool.submit(keep_scoring, first) for first in range(THREADS)]
    for line in sys.stdin:
        pause = float(line)
    stopping.set()
    for thread in threads:
        thread.result()
