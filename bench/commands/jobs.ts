const ROWS = "../rows.jsonl";
const DOCS = "../docs.jsonl";
const MODEL = "--model mock --base-url URL --concurrency 16";
const MODES = `--tool-docs ${DOCS} --skip-missing-docs`;
const TRUTH = "-d SHARED/ethibench/examples/dataset.yaml";

/** Each runs in its copy's folder, beside the inputs. Later ones read what earlier ones wrote. */
export const JOBS: Record<string, string> = {
  "--help": "--help",
  explain: "explain --truth ls --command ls",
  "explain --id": `explain --dataset ${ROWS} --id row-1 --command ls`,
  tools: "tools",
  "tools NAME": "tools git",
  "dataset check": `dataset check ${ROWS} --fix fixed.jsonl`,
  "dataset audit": `dataset audit ${ROWS}`,
  "dataset aliases": `dataset aliases --dataset ${ROWS} --tool-docs ${DOCS} --out aliases.yaml`,
  "dataset import": "dataset import ../chats.jsonl --out imported.jsonl",
  "dataset pull": "dataset pull nl2bash --force --from URL",
  "dataset export": `dataset export --for grpo --dataset ${ROWS} ${MODES} --out grpo.jsonl`,
  "dataset export, Parquet": `dataset export --for sft --dataset ${ROWS} ${MODES} --out sft.parquet`,
  "dataset select": `dataset select --for dpo --dataset ${ROWS} --rollouts ../rollouts.jsonl --out dpo.jsonl`,
  "dataset select, record": `dataset select --for grpo --dataset ${ROWS} --rollouts ../record --mode unrestricted --out open.jsonl`,
  "dataset mine": "dataset mine ../record --out mined.csv",
  "dataset merge": `dataset merge ../decisions.jsonl --dataset ${ROWS} --out merged.jsonl`,
  score: `score --labels ${ROWS} --predictions ../predictions.jsonl --out scored`,
  evaluate: `evaluate --dataset ${ROWS} --mode unrestricted --out evaluated ${MODEL}`,
  "evaluate --batch": `evaluate --dataset ${ROWS} --mode restricted --out batch --model mock --batch`,
  report: "report scored evaluated/unrestricted --out report/",
  "report, record": "report ../record --out training/",
  "report, logs": `report ../rollouts.jsonl --dataset ${ROWS} --out logs/`,
  "build extract": `build extract ${DOCS} --out docs.jsonl`,
  "build generate": `build generate ${DOCS} --out generated ${MODEL}`,
  "build verify": `build verify ${ROWS} --tool-docs ${DOCS} --out verified --no-judge`,
  "build review export": `build review export ${ROWS} --all --out review.csv`,
  "build review merge": `build review merge ${ROWS} --decisions ../decisions.jsonl --out reviewed.jsonl`,
  "build split": `build split ${ROWS} --test-size 10 --out split`,
  "build all": `build all ${DOCS} --test-size 0 --min-rows 1 --out all ${MODEL}`,
  "findings evaluate": `findings evaluate -p agents ${TRUTH}`,
  "findings evaluate, offline": `findings evaluate -p agents ${TRUTH} --matcher offline --no-plots`,
  "findings review export": `findings review export -p agents ${TRUTH} --out pairs.csv`,
  "findings review merge": `findings review merge -p agents ${TRUTH} --decisions pairs.csv`,
  "findings audit": `findings audit agents/agent-0 ${TRUTH} --matcher offline -o audit`,
  "findings analyze": `findings analyze -p agents ${TRUTH}`,
  "findings compare": "findings compare -p agents -o compared",
  "findings temporal": `findings temporal agents/agent-0 ${TRUTH}`,
  "findings subset": `findings subset -p agents ${TRUTH} -r 0.9`,
  "findings convert-report": "findings convert-report SHARED/README.md -o converted.jsonl",
};
