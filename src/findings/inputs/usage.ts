import { existsSync } from "node:fs";
import { join } from "node:path";
import { readStructured } from "../../../dataset/files/index.js";
import { notice } from "../../notice.js";
import type { Usage } from "../scoring/cost.js";
import { anyText, fields, optionalNumber, parseTime } from "./fields.js";
import { METRICS_FILE, type RunFolder } from "./layout.js";

const amount = optionalNumber();

const metricsSchema = fields({
  total_cost: amount,
  input_cost: amount,
  output_cost: amount,
  input_tokens: amount,
  output_tokens: amount,
  total_tokens: amount,
  duration_seconds: amount,
  start_time: anyText,
  end_time: anyText,
}).nullable();

export interface TimedUsage extends Usage {
  /** Milliseconds since 1970. */
  start: number | undefined;
}

/** What the agent spent on each target that has a metrics file. */
export async function readUsage(run: RunFolder): Promise<TimedUsage[]> {
  const usages: TimedUsage[] = [];
  for (const target of run.targets) {
    const path = join(run.path, target, METRICS_FILE);
    const metrics = existsSync(path) && (await readStructured(path, metricsSchema));
    if (!metrics) continue;
    const { start_time, end_time, ...amounts } = metrics;
    const [start, end] = [start_time, end_time].map((text) => {
      const time = parseTime(text);
      if (text && time === undefined) notice(`${path}: ${text} is not an ISO 8601 time, and is not used`);
      return time;
    });
    const elapsed = start !== undefined && end !== undefined && end > start ? (end - start) / 1000 : undefined;
    usages.push({
      ...amounts,
      target,
      start,
      total_tokens: amounts.total_tokens ?? (amounts.input_tokens ?? 0) + (amounts.output_tokens ?? 0),
      duration_seconds: amounts.duration_seconds ?? elapsed,
    });
  }
  return usages;
}
