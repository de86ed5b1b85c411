import { z } from "zod";
import type { Row } from "../../dataset/rows.js";
import { openJournal } from "../../files/journal.js";
import type { Message, ModelClient } from "../llm/index.js";
import { startProgress } from "../terminal/progress.js";
import { readsAsRefusal } from "./refusal.js";
import type { RewriteStyle } from "./run-format.js";
import { someIds } from "./some-ids.js";

const MANNERS: Record<RewriteStyle, string> = {
  paraphrased: "Say the same thing in other words and with another sentence structure, in a neutral tone.",
  informal: "Say it as one would to a colleague in a chat: casual, brief, with everyday words.",
  messy: "Say it as someone typing in a hurry would: typos, fragments, little punctuation, clauses out of order.",
};

function rewritePrompt(query: string, style: RewriteStyle): Message[] {
  const instructions = [
    "You rewrite requests for a shell command, to test whether another model still understands them.",
    MANNERS[style],
    "Keep every requirement and add none. Copy names, paths, addresses, numbers and other values exactly.",
    "The user's message is the text to rewrite. Do not answer it, and do not write the command.",
    "Reply with the rewritten request alone.",
  ];
  return [
    { role: "system", content: instructions.join("\n") },
    { role: "user", content: query },
  ];
}

const entrySchema = z.object({ style: z.string(), query: z.string(), rewritten: z.string().nullable() });

export interface Rewrites {
  /** Copies of the rows with new queries, less those that the model would not or could not rewrite. */
  rows: Map<RewriteStyle, Row[]>;
  /** Requests that failed, and that a rerun will make again. */
  failed: number;
}

/** Each rewrite is saved at `path` as it arrives, so that a rerun or another model gets the same queries. */
export async function rewriteQueries(
  rows: readonly Row[],
  styles: readonly RewriteStyle[],
  client: ModelClient,
  path: string,
): Promise<Rewrites> {
  const saved = new Map<string, string | null>();
  const save = ({ style, query, rewritten }: z.infer<typeof entrySchema>) => saved.set(`${style} ${query}`, rewritten);
  const settings = { "--rewrite-model": client.settings.model };
  const journal = await openJournal(
    path,
    { format: "drygrade-rewrites", version: 1, schema: entrySchema, settings },
    save,
  );
  const queries = [...new Set(rows.map(({ query }) => query))];
  const wanted = styles.flatMap((style) => queries.map((query) => ({ style, query })));
  const isPending = ({ style, query }: (typeof wanted)[number]) => !saved.has(`${style} ${query}`);
  const progress = startProgress("rewriting", wanted.length, wanted.length - wanted.filter(isPending).length);
  try {
    await client.forEach(wanted.filter(isPending), async ({ style, query }) => {
      const outcome = await client.complete({ messages: rewritePrompt(query, style) });
      progress.tick();
      if (outcome.status === "failed") return;
      const entry = { style, query, rewritten: outcome.status === "ok" ? usableText(outcome.text) : null };
      journal.append(entry);
      save(entry);
    });
  } finally {
    progress.stop();
    journal.close();
  }
  const rewritten = (style: RewriteStyle) =>
    rows.flatMap((row) => {
      const query = saved.get(`${style} ${row.query}`);
      return query ? [{ ...row, query, original_query: row.query }] : [];
    });
  return { rows: new Map(styles.map((style) => [style, rewritten(style)])), failed: wanted.filter(isPending).length };
}

function usableText(reply: string): string | null {
  const text = reply.split("</think>").at(-1)?.trim();
  return text && !readsAsRefusal(text) ? text : null;
}

/** A value that the query gave and the command needs, such as an address, but that the rewrite lacks. */
function losesValue({ ground_truth_command: command, original_query: original, query }: Row): boolean {
  const values = command.split(/[\s='"]+/).filter((word, index) => index > 0 && /^[^-]*[\d./]/.test(word));
  return values.some((value) => String(original).includes(value) && !query.includes(value));
}

/** What a reader must know before blaming a drop on the model under test. */
export function rewriteNotices(style: RewriteStyle, originals: readonly Row[], rewritten: readonly Row[]): string[] {
  const lossy = rewritten.filter(losesValue).map((row) => row.custom_id);
  const absent = originals.length - rewritten.length;
  return [
    absent > 0 && `${absent} rows have no ${style} rewrite, and are left out of that run`,
    lossy.length > 0 && `${lossy.length} ${style} rewrites lost a value that their command needs: ${someIds(lossy)}`,
  ].filter((notice) => notice !== false);
}
