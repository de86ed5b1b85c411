import { CommandIndex, queryKey } from "../../../dataset/same-task/index.js";
import type { Aliases, Truth } from "../../../rewards/index.js";
import type { Rejection } from "../records.js";

export type Task = Truth & { custom_id: string; query: string };

/** Gives a function that keeps a row, or says which kept row it repeats. */
export function createDeduplicator(aliases: Aliases): (row: Task, idIsTaken?: boolean) => Rejection | undefined {
  const queries = new Map<string, Task>();
  const commands = new CommandIndex<Task>(aliases);
  return (row, idIsTaken = false) => {
    const query = queryKey(row.query);
    const sameQuery = queries.get(query);
    if (sameQuery) return { reason: "duplicate_query", detail: `the same query as ${sameQuery.custom_id}` };
    const twin = commands.find(row);
    if (twin) return { reason: "duplicate_command", detail: `the same command as ${twin.custom_id}` };
    if (idIsTaken) {
      return { reason: "repeated_id", detail: "another task has this id; --repeated-ids rename keeps both" };
    }
    queries.set(query, row);
    commands.add(row);
    return undefined;
  };
}
