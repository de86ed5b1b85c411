import type { Truth } from "../../../rewards/index.js";
import type { LoadedData } from "./data.js";

export type FoundRow = Truth & { custom_id: string; query: string };

type Searchable = LoadedData["searchable"][number];

/**
 * The best `limit` rows whose id, tool, query and command hold every word of `search`, in any letter case. A short
 * name such as `nc` or `ls` is inside many words, so rows rank by how they hold it, and then keep the files' order.
 */
export function searchRows(data: LoadedData, search: string, limit: number): { total: number; rows: FoundRow[] } {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const wholeWords = words.map((word) => new RegExp(`(?<![\\w-])${word.replace(/\W/g, "\\$&")}(?![\\w-])`, "i"));
  const tests: ((row: Searchable, text: string) => boolean)[] = [
    ({ id }) => id.trim() === search.trim(),
    ({ tool }) => words.includes(tool.toLowerCase()),
    ({ command }) => wholeWords.every((word) => word.test(command)),
    ({ tool }) => words.some((word) => tool.toLowerCase().startsWith(word)),
    (_row, text) => wholeWords.every((word) => word.test(text)),
    () => true,
  ];
  const ranks = tests.map((): Searchable[] => []);
  let total = 0;
  for (const row of data.searchable) {
    const text = `${row.id}\n${row.tool}\n${row.query}\n${row.command}`.toLowerCase();
    if (!words.every((word) => text.includes(word))) continue;
    total++;
    const rank = ranks[tests.findIndex((test) => test(row, text))] as Searchable[];
    if (rank.length < limit) rank.push(row);
  }
  const rows = ranks.flat().slice(0, limit);
  const truthOf = (id: string): Truth => JSON.parse(data.scoring.truths.get(id) as string);
  return { total, rows: rows.map(({ id, query }) => ({ custom_id: id, query, ...truthOf(id) })) };
}
