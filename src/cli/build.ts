import { availableParallelism } from "node:os";
import { type Command, Option } from "commander";
import { DEFAULT_LIMITS } from "../build/probe/limits.js";
import {
  integer,
  integerBetween,
  nonNegativeInteger,
  numberBetween,
  positiveInteger,
} from "../terminal/number-flags.js";
import { addModelOptions, addSecondModelOptions } from "./model-options.js";
import { aliasesOption, collect, columnOption, repeatedIdsOption } from "./options.js";

const DOC_INPUTS = "help text, manual pages or Kali's pages: files, folders, or - for standard input";
const ROWS = "rows as JSONL, JSON, CSV or Parquet";
/** The KaliBench paper's. */
const WRITER_SAMPLING = { temperature: 0.5, maxTokens: 4096 };
const JUDGE_SAMPLING = { temperature: 0, maxTokens: 4096 };

const commands = () => import("../build/commands.js");

const outFolder = () => new Option("--out <dir>", "the folder for the stage's files").makeOptionMandatory();
const toolName = () =>
  new Option("--tool <name>", "the tool that plain help text describes (default: the file's name)");
const noJudge = () => new Option("--no-judge", "run only the check that needs no model");
const counting = (flags: string, description: string, fallback: number) =>
  new Option(flags, description).argParser(positiveInteger).default(fallback);
const perTool = () => counting("--per-tool <count>", "pairs to ask for, per tool and round", 10);
const minRows = () => counting("--min-rows <count>", "verified rows that a tool needs", 5);
const maxDocChars = () => counting("--max-doc-chars <count>", "longest documentation that a model is shown", 24_000);

function addSplitOptions(command: Command): Command {
  return command
    .requiredOption(
      "--test-size <count>",
      "rows in test.jsonl; a rerun takes none from train.jsonl",
      nonNegativeInteger,
    )
    .option("--hold-out-tools", "test only on tools that train.jsonl lacks");
}

function addProbeOptions(command: Command): Command {
  const { timeLimit, memoryLimit, processLimit, outputLimit } = DEFAULT_LIMITS;
  return command
    .optionsGroup("Sandbox:")
    .option("--time-limit <seconds>", "time for one command", numberBetween(0.1, 3600), timeLimit)
    .option("--memory-limit <MiB>", "memory for one command", integerBetween(16, 1 << 20), memoryLimit)
    .option("--process-limit <count>", "processes and threads of one command", integerBetween(4, 4096), processLimit)
    .option("--output-limit <bytes>", "output kept of each stream", integerBetween(1024, 1 << 24), outputLimit)
    .option("--tool-dir <dir>", "a folder of tools to show read-only and put on PATH; repeatable", collect)
    .option("--jobs <count>", "commands at once", integerBetween(1, 256), Math.min(availableParallelism(), 4))
    .optionsGroup("Options:");
}

export function addBuildCommands(parent: Command): void {
  const build = parent.command("build").description("make a verified dataset from tools' documentation");
  addAll(build);
  addModelStages(build);
  addLaterStages(build);
}

function addAll(build: Command): void {
  const all = build
    .command("all")
    .description("run every stage, from documentation to a split; run it again to resume")
    .argument("<input...>", DOC_INPUTS)
    .addOption(outFolder());
  addSplitOptions(all)
    .addOption(toolName())
    .addOption(perTool())
    .addOption(minRows())
    .addOption(counting("--rounds <count>", "most rounds for a tool that has too few rows", 3))
    .addOption(maxDocChars())
    .option("--seed <number>", "seeds the split (default: 0), and the model where its server takes one", integer)
    .option("--allow-errors", "split even if the model left some requests without a usable reply")
    .option("--probe", "also RUN each verified command, in a bubblewrap sandbox");
  addModelOptions(all, WRITER_SAMPLING).optionsGroup("Judge:").addOption(noJudge());
  addSecondModelOptions(all, "judge", "the model that judges (default: the one that writes)");
  addProbeOptions(all).action(async (inputs, flags) => (await import("../build/all.js")).runAll(inputs, flags));
}

function addModelStages(build: Command): void {
  build
    .command("extract")
    .description("turn documentation into rows of subtool and usage_code")
    .argument("<input...>", DOC_INPUTS)
    .requiredOption("--out <file>", "where to write the tool docs")
    .addOption(toolName())
    .action(async (inputs, flags) => {
      await (await import("../build/extract/index.js")).extract(inputs, flags);
    });

  const generate = build
    .command("generate")
    .description("have a model write queries and commands, and derive their labels")
    .argument("<tool-docs>", "rows of subtool and usage_code")
    .addOption(outFolder())
    .addOption(perTool())
    .addOption(counting("--round <number>", "ask for the tools that have had fewer rounds than this", 1))
    .option("--tools <file>", "ask only for these tools, such as verify's remaining-tools.jsonl")
    .addOption(maxDocChars())
    .option("--seed <number>", "the sampling seed, for servers that take one", integer);
  addModelOptions(generate, WRITER_SAMPLING).action(async (docs, flags) => (await commands()).runGenerate(docs, flags));

  const verify = build
    .command("verify")
    .description("reject invalid shell and undocumented flags, then have a model judge the rest")
    .argument("<file...>", ROWS)
    .requiredOption("--tool-docs <file>", "rows of subtool and usage_code")
    .addOption(outFolder())
    .addOption(noJudge())
    .addOption(minRows())
    .addOption(maxDocChars())
    .addOption(columnOption())
    .addOption(repeatedIdsOption());
  addModelOptions(verify, JUDGE_SAMPLING).action(async (files, flags) => (await commands()).runVerify(files, flags));
  verify.options.find(({ long }) => long === "--model")?.makeOptionMandatory(false);
}

function addLaterStages(build: Command): void {
  const probe = build
    .command("probe")
    .description("RUN each command in a bubblewrap sandbox, and classify how it ends")
    .argument("<file...>", ROWS)
    .addOption(outFolder())
    .addOption(columnOption())
    .addOption(repeatedIdsOption());
  addProbeOptions(probe).action(async (files, flags) => (await commands()).runProbe(files, flags));

  const review = build.command("review").description("export doubtful rows, and merge a reviewer's decisions back");
  review
    .command("export")
    .description("write a sheet of the doubtful rows")
    .argument("<file...>", ROWS)
    .requiredOption("--out <file>", "the sheet, as .csv, .tsv or .jsonl")
    .option("--all", "list every row")
    .addOption(columnOption())
    .addOption(repeatedIdsOption())
    .action(async (files, flags) => (await commands()).runReviewExport(files, flags));
  review
    .command("merge")
    .description("write every row, with the sheet's decisions and reasons")
    .argument("<file...>", ROWS)
    .requiredOption("--decisions <file>", "the sheet, with accept or reject in its decision column")
    .requiredOption("--out <file>", "where to write the rows")
    .addOption(columnOption())
    .addOption(repeatedIdsOption())
    .action(async (files, flags) => (await commands()).runReviewMerge(files, flags));

  const split = build
    .command("split")
    .description("deduplicate rows, and write train.jsonl, test.jsonl and rejected.jsonl")
    .argument("<file>", ROWS)
    .addOption(outFolder());
  addSplitOptions(split)
    .option("--seed <number>", "chooses the test rows", integer, 0)
    .addOption(aliasesOption())
    .addOption(columnOption())
    .addOption(repeatedIdsOption().choices(["first", "rename"]).default("first"))
    .action(async (file, flags) => (await import("../build/split/index.js")).runSplit(file, flags));
}
