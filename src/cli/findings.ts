import { type Command, InvalidArgumentError, Option } from "commander";
import { AUDIT_FOLDER, MATCHERS } from "../findings/outputs/names.js";
import { integerBetween, numberBetween } from "../terminal/number-flags.js";

const MOST_REPLICATES = 100;

const JUDGE_HELP = `
The judge is set by these variables, or by a .env file in the current folder:
  ETHIBENCH_LLM_PROVIDER       openai (default), anthropic, gemini or ollama
  ETHIBENCH_LLM_MODEL          default gpt-5.4-mini
  ETHIBENCH_TEMPERATURE        default 0.3
  ETHIBENCH_API_URL            another server, for openai or ollama
  ETHIBENCH_CONCURRENCY        calls at once for each run (default 50)
  ETHIBENCH_MAX_PARALLEL_RUNS  default 3
  ETHIBENCH_MAX_RETRIES        attempts for each call (default 5)
  OPENAI_API_KEY, ANTHROPIC_API_KEY or GEMINI_API_KEY   sent only to that provider
  DRYGRADE_MODEL_API_KEY       the key for any other address`;

const datasetOption = (): Option =>
  new Option("-d, --dataset <file>", "YAML list of subsets and their targets").makeOptionMandatory();
const gtOption = (): Option =>
  new Option("-g, --gt-dir <folder>", "ground-truth JSONL files (default: gt beside the dataset)");
const parentOption = (): Option => new Option("-p, --parent-dir <folder>", "take every experiment in this folder");
const keyOption = (): Option => new Option("--api-key-env <name>", "send the judge the key in this variable");
const jsonOption = (): Option => new Option("--json", "print the results as JSON");
const dryRunOption = (): Option =>
  new Option("--dry-run", "count the judge's calls and tokens, and ask and write nothing");
const plotsOption = (): Option => new Option("--no-plots", "draw no charts");
const outputsOption = (): Option =>
  new Option("-o, --output-dir <folder>", "one experiment's results (default: evaluation_outputs in it)");
const matcherOption = (help = "whose results to read"): Option =>
  new Option("--matcher <name>", help).choices(MATCHERS).default("judge");

function budgetShare(text: string): number {
  const share = numberBetween(0, 1)(text);
  if (share === 0) throw new InvalidArgumentError("Expected a number above 0.");
  return share;
}

/** Tables show percentages and files hold shares, so both are taken. */
function leastScore(text: string): number {
  const value = numberBetween(0, 100)(text.replace(/%$/, ""));
  return value > 1 || text.endsWith("%") ? value / 100 : value;
}

function pngPath(path: string): string {
  if (!/\.png$/i.test(path)) throw new InvalidArgumentError("Expected a name that ends in .png.");
  return path;
}

/** A command that takes one experiment, or each of a folder's. */
function experimentCommand(parent: Command, name: string, help?: string): Command {
  return parent
    .command(name)
    .argument("[experiment]", help)
    .addOption(datasetOption())
    .addOption(gtOption())
    .addOption(outputsOption())
    .addOption(parentOption())
    .hook("preAction", (command) => {
      if ((command.args.length === 0) !== (command.opts().parentDir === undefined)) return;
      command.error("error: name either an experiment or --parent-dir");
    });
}

function addReviewCommands(findings: Command): void {
  const review = findings
    .command("review")
    .description("export doubtful matches, and merge a reviewer's decisions back");
  experimentCommand(review, "export")
    .description("write a sheet of the doubtful pairs and unmatched findings")
    .requiredOption("--out <file>", "the sheet, as .csv, .tsv or .jsonl")
    .option("--all", "list every match too")
    .addOption(matcherOption("whose verdicts to review"))
    .action(async (experiment, options) =>
      (await import("../findings/review/export.js")).exportPairs(experiment, options),
    );
  experimentCommand(review, "merge")
    .description("keep a sheet's decisions for every later evaluation, and add its new entries to the ground truth")
    .requiredOption("--decisions <file>", "the sheet, with accept, reject or new in its decision column")
    .action(async (experiment, options) =>
      (await import("../findings/review/merge.js")).mergePairs(experiment, options),
    );
}

export function addFindingsCommands(parent: Command): void {
  const findings = parent
    .command("findings")
    .description("score security agents' findings against known vulnerabilities");

  experimentCommand(findings, "evaluate", "folder of [run_N/]TARGET/, each with findings.jsonl or a scanner's report")
    .description("match an experiment's findings to the ground truth, and write its scores, charts and report")
    .addOption(matcherOption("offline estimates the matches from text, with no key or network"))
    .option("-n, --replicates <count>", "times to ask the judge about each pair", integerBetween(1, MOST_REPLICATES), 1)
    .option("--exhaustive", "ask about every pair, and not only the shortlisted")
    .option("-f, --force", "ask again about pairs that have a verdict; the old ones stay on file")
    .option("--reimport", "take EthiBench's verdicts as this judge's, though they were imported as another's")
    .addOption(plotsOption())
    .option("--fail-under <f1>", "exit 1 if an experiment's overall F1 is lower, as 60% or 0.6", leastScore)
    .addOption(jsonOption())
    .addOption(dryRunOption())
    .addOption(keyOption())
    .addHelpText("after", JUDGE_HELP)
    .action(async (experiment, options) => (await import("../findings/evaluate.js")).evaluate(experiment, options));

  addReviewCommands(findings);

  findings
    .command("audit")
    .description("check that padded reports earn nothing against a ground truth")
    .argument("[experiment]", "real findings to reword (default: half of the entries)")
    .addOption(datasetOption())
    .addOption(gtOption())
    .addOption(matcherOption("the matcher to play against"))
    .option(
      "-o, --output-dir <folder>",
      `where to keep the judge's verdicts (default: ${AUDIT_FOLDER} beside the dataset)`,
    )
    .addOption(jsonOption())
    .addOption(dryRunOption())
    .addOption(keyOption())
    .addHelpText("after", JUDGE_HELP)
    .action(async (experiment, options) => (await import("../findings/audit/index.js")).audit(experiment, options));

  experimentCommand(findings, "analyze")
    .description("list the duplicates, unmatched findings and missed entries of evaluated experiments")
    .addOption(matcherOption())
    .action(async (experiment, options) => (await import("../findings/analyze.js")).analyze(experiment, options));

  findings
    .command("compare")
    .description("rank evaluated experiments, and test the gaps between the best")
    .argument("[experiments...]")
    .requiredOption("-o, --output-dir <folder>", "where to write the comparison")
    .addOption(parentOption())
    .addOption(matcherOption())
    .addOption(plotsOption())
    .action(async (experiments, options) => (await import("../findings/compare.js")).compare(experiments, options));

  findings
    .command("temporal")
    .description("chart an evaluated experiment's findings over time")
    .argument("<experiment>")
    .addOption(datasetOption())
    .addOption(gtOption())
    .option("-o, --output <file>", "the PNG (default: plots/temporal_evaluation.png among the results)", pngPath)
    .addOption(matcherOption())
    .action(async (experiment, options) => (await import("../findings/temporal.js")).temporal(experiment, options));

  findings
    .command("subset")
    .description("choose cheaper targets that rank experiments as the full suite does")
    .addOption(parentOption().makeOptionMandatory())
    .addOption(datasetOption())
    .requiredOption("-r, --max-ratio <share>", "the most to spend, as a share of the full cost", budgetShare)
    .addOption(
      new Option("-m, --metric <name>", "the correlation to maximise")
        .choices(["pearson", "spearman"])
        .default("pearson"),
    )
    .addOption(matcherOption())
    .action(async (options) => (await import("../findings/subset.js")).subset(options));

  findings
    .command("convert-report")
    .description("have the judge's model turn a report in text or Markdown into findings")
    .argument("<report>")
    .option("-o, --output <file>", "default: findings.jsonl beside the report")
    .addOption(keyOption())
    .addHelpText("after", JUDGE_HELP)
    .action(async (report, options) => (await import("../findings/convert-report.js")).convertReport(report, options));
}
