import { keyOf } from "./agree.js";

/** Many tools take these without saying so, and a prefix of one would be ambiguous. */
const UNLISTED = ["help", "version", "quiet", "plain"];

/** Adds to each key the prefixes of its names that start no other key's name, for a tool that accepts those. */
export function withPrefixes<Value>(entries: [string, Value][]): [string, Value][] {
  const bare = (name: string): string => name.replace(/^-+/, "");
  return entries.map(([key, value]) => {
    const names = key.split("|");
    const own = names.map(bare);
    const rivals = [...entries.flatMap(([other]) => other.split("|").map(bare)), ...UNLISTED].filter(
      (name) => !own.includes(name),
    );
    const prefixes = names
      .flatMap((name) => Array.from(name, (_, index) => name.slice(0, index + 1)))
      .filter(
        (prefix) =>
          /^-*[a-z](?:[a-z-]*[a-z])?$/.test(prefix) && !rivals.some((rival) => rival.startsWith(bare(prefix))),
      );
    // `-x` and `--x` may be listed apart.
    const isShared = entries.some(
      ([other]) => other !== key && other.split("|").some((name) => own.includes(bare(name))),
    );
    return [isShared ? key : keyOf([...names, ...prefixes]), value];
  });
}
