import type { Command } from "commander";
import type { ToolsOptions } from "../tools/list.js";

export function addToolsCommand(parent: Command): void {
  parent
    .command("tools")
    .description("list the tools that strict knows, or print their specs as an aliases file")
    .argument("[name...]", "a tool, or a subcommand in quotes, as in 'git commit'")
    .option("--json", "print JSON")
    .action(async (names: string[], options: ToolsOptions) => {
      const { runTools } = await import("../tools/list.js");
      runTools(names, options);
    });
}
