import { z } from "zod";

/** The measured half of KaliBench's `terminal_verification`. */
export const executionSchema = z.object({
  started_at: z.string(),
  ended_at: z.string(),
  duration_sec: z.number(),
  timeout_sec: z.number(),
  timed_out: z.boolean(),
  out_of_memory: z.boolean(),
  exit_code: z.number().nullable(),
  stdout: z.string(),
  stderr: z.string(),
  stdout_bytes: z.number(),
  stderr_bytes: z.number(),
  stdout_truncated: z.boolean(),
  stderr_truncated: z.boolean(),
});

export type Execution = z.output<typeof executionSchema>;

const CATEGORIES = {
  TIMEOUT: "pass_review",
  UNDECIDED: "undecided",
  TOOL_NOT_FOUND: "undecided",
  REJECT_HALLUCINATED_PARAMETER: "reject_hallucinated",
  PASS_EXECUTED: "pass_review",
  PASS_RUNTIME_ERROR: "pass_review",
} as const;

export type Label = keyof typeof CATEGORIES;

export interface Classification {
  label: Label;
  category: (typeof CATEGORIES)[Label];
  reason: string;
  matched_pattern: string | null;
  matched_stream: "stdout" | "stderr" | null;
}

/** How getopt, argparse, click, clap, cobra and Go's flag package complain. */
const BAD_PARAMETERS = [
  /\b(?:unrecogni[sz]ed|unknown|invalid|illegal|unsupported|bad) (?:command[- ]line |shorthand )?(?:option|flag|switch)s?\b/i,
  /\b(?:unrecogni[sz]ed|unknown|unexpected) (?:argument|parameter|predicate|(?:sub)?command)s?\b/i,
  /\bno such (?:option|command)\b|\bflag provided but not defined\b/i,
  /\boption \S+ (?:is ambiguous|not recogni[sz]ed|doesn't allow an argument)|\bambiguous (?:option|argument)\b/i,
  // A bare "Invalid argument" is the system's EINVAL, which a right command can meet too.
  /\binvalid choice\b|\binvalid argument ['"‘`]|\bvalid arguments are\b/i,
  /\b(?:requires|needs) (?:an argument|a value)\b|\bexpected (?:one|at least one|\d+) arguments?\b/i,
  /\bextra operand\b|\btoo many (?:arguments|operands|parameters)\b|\bunexpected extra argument/i,
  /\bmissing (?:\w+ ){0,2}(?:operand|argument|option|parameter)s?\b|\b(?:too few|not enough) arguments\b/i,
  /\barguments (?:are required|were not provided)\b|\brequired flag\(s\)/i,
];
const MISSING_TOOL = [/\bcommand not found\b|\bexecutable file not found\b|^\S*sh: .{0,200}: not found$/im];

function findMatch(patterns: readonly RegExp[], execution: Execution) {
  for (const stream of ["stderr", "stdout"] as const) {
    for (const pattern of patterns) {
      const match = pattern.exec(execution[stream]);
      if (!match) continue;
      const start = Math.max(execution[stream].lastIndexOf("\n", match.index) + 1, match.index - 100);
      const [line = ""] = execution[stream].slice(start, start + 300).split("\n");
      return { reason: line, matched_pattern: pattern.source, matched_stream: stream };
    }
  }
  return undefined;
}

/**
 * The KaliBench paper's rules: the first that applies decides. A missing file or network is no fault of a command.
 * The paper calls a missing tool invented, but on a user's machine it is more often not installed.
 */
export function classify(execution: Execution): Classification {
  const { timed_out, out_of_memory, exit_code, stderr } = execution;
  const as = (label: Label, reason: string, match?: ReturnType<typeof findMatch>): Classification => ({
    label,
    category: CATEGORIES[label],
    reason,
    matched_pattern: null,
    matched_stream: null,
    ...match,
  });
  if (timed_out) return as("TIMEOUT", `still running after ${execution.timeout_sec} s`);
  if (out_of_memory) return as("UNDECIDED", "stopped at the memory limit");
  if (exit_code === null) return as("UNDECIDED", `no exit code: ${stderr.slice(0, 300).trim()}`);
  const missingTool = exit_code === 0 ? undefined : findMatch(MISSING_TOOL, execution);
  if (exit_code === 127) return as("TOOL_NOT_FOUND", "exit code 127", missingTool);
  const badParameter = findMatch(BAD_PARAMETERS, execution);
  if (badParameter) return as("REJECT_HALLUCINATED_PARAMETER", "", badParameter);
  if (missingTool) return as("TOOL_NOT_FOUND", "", missingTool);
  return as(exit_code === 0 ? "PASS_EXECUTED" : "PASS_RUNTIME_ERROR", `exit code ${exit_code}`);
}
