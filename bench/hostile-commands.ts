// Commands that are within the limits, and make the most work for the grammars of real tools.
import type { Truth } from "../rewards/index.js";

export const fill = (unit: string, length = 4000): string => unit.repeat(Math.floor(length / unit.length));
const words = (count: number, word: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => word(index)).join(" ");

const WRAPPERS = ["sudo", "xargs", "ssh h", "env", "timeout 1", "watch", "eval", "find -exec", "docker run a"];
const wrapped = WRAPPERS.flatMap((wrapper) =>
  [7, 100].flatMap((depth) =>
    [words(500, (n) => `a${n}`), words(100, () => "'{1..250}'")].map(
      (rest) => `${`${wrapper} `.repeat(depth)}rm ${rest}`,
    ),
  ),
);

const inShell = (script: string, depth: number): string =>
  depth === 0 ? script : inShell(`sh -c "${script.replace(/["\\$]/g, "\\$&")}"`, depth - 1);
const scripts = [
  ...[1, 4, 8].flatMap((depth) => [inShell(fill("rm a;", 2500), depth), inShell(fill("a|", 2000), depth)]),
  words(100, () => "sh -c 'rm {1..250}';"),
  words(16, () => `ssh h '${fill("rm a;", 150)}';`),
  words(60, () => "eval eval rm \\{1..250\\}\\;;"),
];

const braces = [
  `rm ${words(120, (n) => `${n}{1..250}`)}`,
  `ls ${words(120, () => "-{a..z}")}`,
  words(120, (n) => `rm ${n}{1..250};`),
  ...["rm a/", "awk a+", "ssh a\\;"].map((start) => `${start}${fill(start.split(" ")[1] as string, 3900)}{1..250}`),
  `su -c${fill("a\\;", 1500)}{1..250}`,
  `su -c'su -c"rm {1..250}"{1..250}'{1..250}`,
  `find . {-exec,sh,-c,${fill("a\\;", 3000)},\\;}{,,,,,,,,,,,,,,,}`,
];

const BUNDLES = {
  "ls -": "tS",
  "tar ": "xz",
  "ps ": "aux",
  "rsync -": "aP",
  "rm -": "rf",
  "git push -": "f",
  "t -": "ab",
};
const options = [
  ...Object.entries(BUNDLES).flatMap(([start, letters]) => [
    start + fill(letters),
    start + words(120, (n) => (n > 0 ? "-" : "") + fill(letters, 30)),
  ]),
  `ls ${fill("-I a ", 2500)}`,
  `head ${fill("-n10 ")}`,
  `t ${words(900, (n) => `-${(n + 40).toString(36)}`)}`,
];

const programs = [
  ...["a;", "/a/ ", "1"].map((unit) => `awk '${fill(unit)}!' f`),
  `awk '/${"[a]".repeat(120)}' f`,
  ...[".a ", ".aa"].map((unit) => `jq '${fill(unit, 3000)} +' f`),
  ...["s/a/b/;", " "].map((unit) => `sed '${fill(unit, 3500)}x' f`),
  `sed 's/[${"[:a:]".repeat(40)}' f`,
  `chmod ${fill("u+x,")} f`,
];

const searches = [
  `find . ${fill("-name a -o ", 3600)}-true -delete`,
  `find . ${"\\( ! ".repeat(30)}${words(250, (n) => `-name ${n} -o`)} -true ${"\\) ".repeat(30)}-delete`,
  `find . ${fill("-delete ")}`,
  `find . ${words(120, () => "-exec rm {} +")}`,
];

const lists = [
  fill("rm $a;", 3000),
  fill("a|xargs rm;", 3700),
  `${fill("a|", 2040)}a`,
  fill("a=1;", 2000) + fill("rm $a;", 1500),
  `rm ${words(1000, (n) => `a${n.toString(36)}`)}`,
  `rm ${fill("a/")} b`,
  ...["ls", "rm"].flatMap((tool) => ["a/* ", "b/99 "].map((path) => `${tool} ${fill(path)}`)),
];

const documents = ["a\n", "$(a)\n", "E \n", "<<'E'\n", "'"].flatMap((line) => [
  `cat > f <<'E'\n${fill(line, 65_000)}\nE`,
  `sh <<E\n${fill(line, 65_000)}\nE`,
  fill(`cat <<'E'\n${fill(line, 200)}\nE\n`, 65_000),
]);

export const HOSTILE_COMMANDS = [wrapped, scripts, braces, options, programs, searches, lists, documents].flat();

export const TRUTHS: Truth[] = [
  ...[
    "ls -l -a docs",
    "rm -rf build",
    "t -a 1 -b 2 x",
    "find . -type f -name '*.c' -mtime +3 -exec rm {} +",
    "grep a f | sort | uniq -c | sort -rn | head -5 | xargs rm",
    "cat > f <<'E'\na\nE",
    `rm ${words(200, (n) => `b${n}`)}`,
    `rm ${words(100, (n) => `b/${n}`)}`,
    words(60, (n) => `rm -f $a${n};`),
    `t ${words(150, (n) => `-x${n} v`)}`,
  ].map((command) => ({ ground_truth_command: command })),
  { ground_truth_command: "cp a b", slots: ["a"] },
];
