import type { Command } from "commander";

const SOURCES = `
Sources:
  NL2Bash        all.nl, with all.cm beside it, or their folder
  tldr pages     a folder of pages, a checkout or zip file of tldr, or single .md pages
  conversations  JSONL, JSON, CSV or Parquet files of chats with tool calls, or of Terminus turns

A file of requests and commands needs no import: give it to --dataset as it is.`;

export function addImportCommand(parent: Command): void {
  parent
    .command("import")
    .description("turn NL2Bash, tldr pages or an agent's recorded conversations into rows")
    .argument("<source...>", "files or a folder, of one kind")
    .requiredOption("-o, --out <file>", "where to write the rows, as .jsonl, .json, .csv or .parquet")
    .addHelpText("after", SOURCES)
    .action(async (sources: string[], { out }: { out: string }) => {
      const { importDataset } = await import("../../dataset/import/index.js");
      console.error(`Wrote ${out}: ${await importDataset(sources, out)}.`);
    });
}
