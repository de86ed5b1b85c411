import type { Command } from "commander";
import { aliasesOption, collect, columnOption, profileOption, repeatedIdsOption } from "./options.js";
import { addAnswerOptions } from "./reply-options.js";

/** A record holds its rows and outcomes. A trainer's logs are scored again, by these flags. */
export function addLogOptions(command: Command, datasetMeaning: string): Command {
  command
    .option("--dataset <file>", `${datasetMeaning}; repeat for several`, collect)
    .addOption(columnOption())
    .addOption(repeatedIdsOption())
    .optionsGroup("For a trainer's logs:")
    .addOption(profileOption())
    .addOption(aliasesOption())
    .option("--rescore", "ignore the logs' rewards, and use those found here");
  return addAnswerOptions(command).optionsGroup("Options:");
}
