#!/bin/sh
# The KaliBench paper's recipe from end to end: export, SFT, then GRPO against a reward server that it starts.
# docs/recipe.md describes the variables.
set -euf

: "${MODEL:=RISys-Lab/RedSage-Qwen3-8B-Ins}" "${DATASET:=kalibench:train}" "${PROFILE:=strict}"
: "${OUT:=outputs/paper}" "${PYTHON:=python3}"
: "${EXPORT_FLAGS:=}" "${SFT_FLAGS:=}" "${GRPO_FLAGS:=}"

recipe=$(cd "$(dirname "$0")" && pwd)
cli=$recipe/../../dist/src/cli/main.js
export PYTHONPATH="$recipe/../../clients/python${PYTHONPATH:+:$PYTHONPATH}"

if [ -e "$OUT/sft" ]; then
  echo "error: $OUT holds an earlier run; name another folder in OUT, or resume with train.py" >&2
  exit 1
fi

# The paper's SFT replies have no reasoning block.
for stage in sft grpo; do
  if [ $stage = sft ]; then policy=strict; else policy=thinking; fi
  node "$cli" dataset export --for $stage --format trl --dataset "$DATASET" --mode hinted restricted unrestricted \
    --output-policy $policy --published-candidates --tokenizer "$MODEL" --skip-missing-docs --out "$OUT/$stage.parquet" $EXPORT_FLAGS
done

# The server starts before SFT, so that a wrong setting costs seconds and not half an hour.
: >"$OUT/server.log"
node "$cli" serve --profile "$PROFILE" --host 127.0.0.1 --port 0 --grpc-port 0 >>"$OUT/server.log" &
server=$!
trap 'kill $server 2>/dev/null' EXIT
trap 'exit 130' INT TERM
until url=$(grep -m 1 -o 'http://127.0.0.1:[0-9]*' "$OUT/server.log"); do
  kill -0 $server 2>/dev/null || exit 1
  sleep 1
done

"$PYTHON" "$recipe/train.py" sft --model_name_or_path "$MODEL" \
  --data "$OUT/sft.parquet" --output_dir "$OUT/sft" $SFT_FLAGS
"$PYTHON" "$recipe/train.py" grpo --model_name_or_path "$OUT/sft/merged" --url "$url" --profile "$PROFILE" \
  --data "$OUT/grpo.parquet" --output_dir "$OUT/grpo" $GRPO_FLAGS
