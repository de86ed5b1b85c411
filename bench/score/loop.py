"""The baseline for `drygrade score`: read, call the yardstick's `evaluate`, write. It prints its own cost as JSON."""

import json
import resource
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parent.parent / "step"))
from yardstick import evaluate  # noqa: E402


def main(labels_path: str, predictions_path: str, scores_path: str) -> None:
    with open(labels_path) as lines:
        labels = {row["custom_id"]: row for row in map(json.loads, lines)}
    with open(predictions_path) as lines, open(scores_path, "w") as scores:
        for prediction in map(json.loads, lines):
            reply = prediction["response"]["body"]["choices"][0]["message"]["content"]
            result = evaluate(labels[prediction["custom_id"]], reply)
            scores.write(json.dumps({"custom_id": prediction["custom_id"], **result}) + "\n")
    usage = resource.getrusage(resource.RUSAGE_SELF)
    print(json.dumps({"cpuSeconds": usage.ru_utime + usage.ru_stime, "peakMiB": usage.ru_maxrss / 1024}))


if __name__ == "__main__":
    main(*sys.argv[1:])
