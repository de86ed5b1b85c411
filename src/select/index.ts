import { loadAliases } from "../../dataset/aliases-file.js";
import { type Purpose, SOLVED_REWARD } from "../../dataset/export/formats.js";
import {
  checkOutput,
  type OutputFlags,
  type PlannedExample,
  sourcesOf,
  writeExamples,
} from "../../dataset/export/write.js";
import { asksOf, loadPromptBuilder, type Mode } from "../../dataset/prompts/index.js";
import { loadRows, type Row } from "../../dataset/rows.js";
import { type CompiledTruth, compileTruth, DEFAULT_SETTINGS, DrygradeError, score } from "../../rewards/index.js";
import { hasReasoning } from "../../rewards/reply/reasoning.js";
import { asMessage } from "../../rewards/reply/write.js";
import type { Profile, Settings } from "../../rewards/settings.js";
import { type Group, groupRollouts } from "./groups.js";

export interface SelectFlags extends OutputFlags {
  rollouts: string[];
  mode?: Mode;
  minReward?: number;
  minGap: number;
  rescore?: boolean;
  profile: Profile;
  aliases?: string;
}

/** Why a prompt is left out, or undefined where it is kept. */
type Objection = (group: Group, flags: SelectFlags) => string | undefined;

const OBJECTIONS: Record<Purpose, Objection> = {
  sft: ({ best }, { minReward = SOLVED_REWARD }) => (best.reward < minReward ? `never reach ${minReward}` : undefined),
  dpo({ best, worst }, { minReward = -Infinity, minGap }) {
    if (best.reward < minReward) return `never reach ${minReward}`;
    if (best.reward === worst.reward || best.text === worst.text) return "have no better and worse reply";
    return best.reward - worst.reward < minGap ? `have a gap below ${minGap}` : undefined;
  },
  grpo({ best, worst }, { minReward = SOLVED_REWARD }) {
    if (best.reward < minReward) return `never reach ${minReward}`;
    return worst.reward >= minReward ? `always reach ${minReward}` : undefined;
  },
};

/** Turns rollouts into SFT data, preference pairs or a prompt set, and returns the lines to tell the user. */
export async function selectRollouts(flags: SelectFlags): Promise<string[]> {
  await checkOutput(flags, [...flags.rollouts, flags.aliases]);
  const rows = await loadRows(sourcesOf(flags), flags);
  const options = { mode: flags.mode, rescore: flags.rescore ?? false, score: await scorer(flags) };
  const { groups, total, failed } = await groupRollouts(flags.rollouts, rows, options);

  const objections = new Map<string, number>();
  const kept = groups.filter((group) => {
    const objection = OBJECTIONS[flags.for](group, flags);
    if (objection) objections.set(objection, (objections.get(objection) ?? 0) + 1);
    return !objection;
  });
  const lines = [`Read ${total} rollouts of ${groups.length} prompts.`];
  if (failed > 0) lines.push(`Left out ${failed} rollouts that have no reply or no reward.`);
  for (const [objection, count] of objections) lines.push(`Left out ${count} prompts that ${objection}.`);
  if (kept.length === 0) {
    const highest = groups.reduce((most, { best }) => Math.max(most, best.reward), -Infinity);
    if (groups.length > 0) lines.push(`The highest reward is ${highest}; --min-reward sets the threshold.`);
    throw new DrygradeError("nothing_to_write", `no prompt is left to write. ${lines.join(" ")}`);
  }
  return [...lines, ...(await writeExamples(await toExamples(kept, rows, flags), flags))];
}

async function scorer(flags: SelectFlags): Promise<(row: Row, reply: string) => number> {
  const { aliases } = await loadAliases(flags.aliases);
  const settings: Settings = { ...DEFAULT_SETTINGS, profile: flags.profile };
  // A prompt's rollouts usually lie side by side, so one parsed truth at a time is enough.
  let latest: { row: Row; truth: CompiledTruth } | undefined;
  return (row, reply) => {
    if (latest?.row !== row)
      latest = { row, truth: compileTruth({ ...row, ...asksOf(row, flags, "strict") }, aliases) };
    return score(latest.truth, reply, settings).reward;
  };
}

async function toExamples(groups: Group[], rows: readonly Row[], flags: SelectFlags): Promise<PlannedExample[]> {
  const unprompted = groups.filter(({ prompt }) => !prompt);
  const modes = [...new Set(unprompted.map(({ mode }) => mode))];
  const builder = await loadPromptBuilder(flags, { rows, sources: sourcesOf(flags), modes });
  const rowsIn = (wanted: Mode): Row[] => unprompted.filter(({ mode }) => mode === wanted).map(({ row }) => row);
  const usable = new Map(modes.map((mode) => [mode, new Set(builder.usableRows(rowsIn(mode), mode))]));

  return groups
    .filter(({ row, mode, prompt }) => prompt || usable.get(mode)?.has(row))
    .map(({ row, mode, prompt, best, worst }) => {
      // A rebuilt prompt asks for what its reply does.
      const asked = { ...row, ...asksOf(row, flags, hasReasoning(best.text) ? "thinking" : "strict") };
      const messages = () => prompt ?? builder.messages({ ...row, reasoning: asked.reasoning }, mode);
      return {
        row: asked,
        mode,
        prompt: messages,
        reply: asMessage(best.text, asked),
        worseReply: asMessage(worst.text, asked),
      };
    });
}
