import { type Command, Option } from "commander";
import { OUTPUT_POLICIES, PROMPT_DEFAULTS } from "../../dataset/prompts/modes.js";
import { integer, positiveInteger } from "../terminal/number-flags.js";
import { addAnswerOptions } from "./reply-options.js";

/** The flags that `loadPromptBuilder` reads. `policyDefault` says, for the help, what applies without the flag. */
export function addPromptOptions(command: Command, policyDefault = "strict"): Command {
  const { candidateTools, candidateSeed, maxUsageTokens } = PROMPT_DEFAULTS;
  const policy = `what may precede the answer: nothing, free text or <think> reasoning (default: ${policyDefault})`;
  return addAnswerOptions(command.optionsGroup("Prompt options:"))
    .addOption(new Option("--output-policy <policy>", policy).choices(OUTPUT_POLICIES))
    .option("--templates <file>", "your own prompt wording, as YAML or JSON")
    .option("--candidate-tools <count>", "tools listed in restricted mode", positiveInteger, candidateTools)
    .option("--candidate-seed <number>", "seed of those lists", integer, candidateSeed)
    .option("--published-candidates", "draw the lists as KaliBench does, which depends on the order of the rows")
    .option("--tool-docs <file>", "usage text for hinted mode (default: that of the starter or kalibench: data)")
    .option("--skip-missing-docs", "in hinted mode, leave out rows whose tool has no usage text")
    .option("--max-usage-tokens <count>", "cut usage text here; 0 leaves it out, -1 keeps all", integer, maxUsageTokens)
    .option("--tokenizer <source>", "counts those tokens: a tokenizer.json, folder or Hub id (default: an estimate)")
    .optionsGroup("Options:");
}
