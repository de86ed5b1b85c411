import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { CONVERTED_NAMES, isConverted } from "../../dataset/pull/cache.js";
import type { PullOptions } from "../../dataset/pull/kalibench.js";
import { LICENCE_NOTICE, RELEASE_URL, RELEASED } from "../../dataset/pull/release.js";

function checksum(text: string, earlier: PullOptions["sha256"]): PullOptions["sha256"] {
  const [, name, hash] = new RegExp(`^(${RELEASED.join("|")})=([0-9a-f]{64})$`).exec(text.trim().toLowerCase()) ?? [];
  if (!name) throw new InvalidArgumentError(`Expected NAME=HASH: one of ${RELEASED.join(", ")}, and 64 hex digits.`);
  return { ...earlier, [name]: hash };
}

function webAddress(text: string): string {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text))
    throw new InvalidArgumentError("Expected an http(s) address.");
  return text;
}

export function addPullCommand(parent: Command): void {
  parent
    .command("pull")
    .description("download KaliBench, the taxonomy of its dimensions, NL2Bash or tldr into the cache")
    .addArgument(new Argument("<what>").choices(["kalibench", "taxonomy", ...CONVERTED_NAMES]))
    .addOption(
      new Option("--from <url>", "a mirror of the folder that holds the released files")
        .env("DRYGRADE_KALIBENCH_URL")
        .argParser(webAddress)
        .default(RELEASE_URL, "the dataset's own repository"),
    )
    .option("--sha256 <name=hash>", "expect this checksum of train, test or docs, and not the published one", checksum)
    .option("--force", "download again what the cache has")
    .addHelpText(
      "after",
      "\nThe files are then kalibench:train, kalibench:test, kalibench:docs, kalibench:taxonomy, nl2bash:all and" +
        "\ntldr:all to every command. --sha256 and DRYGRADE_KALIBENCH_URL are for KaliBench alone." +
        "\nThe cache is DRYGRADE_CACHE, else ~/.cache/drygrade.",
    )
    .action(async (what: string, flags: PullOptions, command: Command) => {
      const options = { ...flags, download: (await import("./download-progress.js")).downloadWithBar };
      if (isConverted(what)) {
        if (flags.sha256) command.error("error: --sha256 is for KaliBench's files");
        const { CONVERTED, pullConverted } = await import("../../dataset/pull/converted.js");
        const from = command.getOptionValueSource("from") === "cli" ? flags.from : CONVERTED[what].from;
        console.error(CONVERTED[what].notice);
        return console.log(await pullConverted(what, { ...options, from }));
      }
      console.error(LICENCE_NOTICE);
      if (what === "taxonomy") {
        const { pullTaxonomy } = await import("../../dataset/pull/taxonomy.js");
        for (const line of await pullTaxonomy(options)) console.log(line);
      } else {
        const { pullReleased } = await import("../../dataset/pull/kalibench.js");
        for (const name of RELEASED) console.log(await pullReleased(name, options));
      }
    });
}
