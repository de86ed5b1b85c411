import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readHelpText } from "../../dataset/help-text/index.js";

/** `names:arity`, with `?` for an open arity and `=` for a value that must be attached. */
const summarise = (text) =>
  readHelpText(text)
    .options.map(({ names, arity, attached }) => `${names.join("|")}:${arity ?? "?"}${attached ? "=" : ""}`)
    .join(" ");

describe("option groups", () => {
  test.each([
    ["GNU", "  -o, --output=FILE   write here\n  -v, --verbose       say more", "-o|--output:1 -v|--verbose:0"],
    [
      "an optional value",
      "      --color[=WHEN]  paint\n  -i[SUFFIX], --in-place[=SUFFIX]",
      "--color:1= -i|--in-place:1=",
    ],
    ["a value that one name may take apart", "  -j [N], --jobs[=N]   at once", "-j|--jobs:?"],
    ["an abbreviation", "usage: t [-h[uman-readable]]", "-h:?"],
    ["placeholders that run into the description", "  --map SRC DEST Mount it here", "--map:?"],
    ["argparse", "  -n NAME, --name NAME\n                  who\n  --tags TAG [TAG ...]", "-n|--name:1 --tags:many"],
    ["a value that may be absent", "  --log [FILE]   keep a log", "--log:?"],
    ["two values", "  --resize WIDTH HEIGHT   new size\n  --map <a> <b>  pair", "--resize:2 --map:2"],
    ["a list inside one word", "  --only NAME[,NAME...]   filter", "--only:1"],
    ["a placeholder with a space", "  -A <start time>   from when", "-A:1"],
    ["lower-case placeholders", "  -b base, --basename=base\n        output name", "-b|--basename:1"],
    ["Go's flag package", "  -c string\n    \tConfig.\n  -ssl\n    \tUse TLS.\n  -v\tSay more.", "-c:1 -ssl:0 -v:0"],
    ["single-hyphen long names", "   -u, -target string[]  hosts\n   -silent   hush", "-u|-target:1 -silent:0"],
    [
      "slashes, bars and words",
      " -h/--help  a\n -q|--quiet  b\n -x or --hex  c",
      "-h|--help:0 -q|--quiet:0 -x|--hex:0",
    ],
    ["columns", "│ --name   -n   TEXT   Who │\n  -p  <port>  Where", "--name|-n:1 -p:1"],
    ["a colon", "  -p <ports>: Only these\n  -F: Fast", "-p:1 -F:0"],
    ["a sentence after one space", "  -v Print more detail\n  -f file to read from", "-v:0 -f:1"],
    ["a switch that repeats", "  -v, --verbose...   louder", "-v|--verbose:0"],
    ["other choices in the usage line", "usage: t [-a|NAME] [-e (--exec)]\n  -a  all\n  -e  run", "-a:0 -e:0"],
    ["a negation", "  -q, --[no-]quiet   hush", "-q|--quiet:0 --no-quiet:0"],
    ["other styles", "  bs=BYTES   block\n  /u:<user>   who\n  +[no]tcp   mode", "bs:1= /u:1= +tcp:0 +notcp:0"],
    [
      "a usage line",
      "usage: t [-Fkq] [-i device] [-h|--help]\n  -F  a\n  -k  b\n  -q  c",
      "-F:0 -k:0 -q:0 -i:1 -h|--help:0",
    ],
    ["a value shown only in the usage line", "usage: t [-w file]\n  -w   Where to write", "-w:1"],
    [
      "a manual page",
      "       -\b-k\bk, ‐‐key=KEYDEF\n              sort by a key; see\n              -t, --tab too",
      "-k|--key:1",
    ],
    ["colour codes", "  \u001b[1m-a\u001b[0m, \u001b[1m--all\u001b[0m  everything", "-a|--all:0"],
  ])("%s", (_name, text, expected) => expect(summarise(text)).toBe(expected));

  test.each([
    ["  -4, -6   pick a protocol", "-4:0 -6:0"],
    ["  -oN/-oX <file>: write a report", "-oN:1 -oX:1"],
    ["  -v, -vv   louder", "-v:0 -vv:0"],
    ["  --shout / --no-shout   volume", "--shout:0 --no-shout:0"],
    ["  -C, --check=quiet, --check=silent   hush", "-C:? --check:?"],
    ["usage: t [-a | --brief]", "-a:0 --brief:0"],
    ["  -a, -b and -c exclude each other", ""],
    ["  -l   long, the same as\n       -m, --modes here", "-l:0"],
  ])("keeps apart what is not one option: %s", (text, expected) => expect(summarise(text)).toBe(expected));

  test("leaves the arity open where a text never shows placeholders", () => {
    expect(summarise("  -o, --output   Path to the report\n  -q, --quiet   Hush")).toBe("-o|--output:? -q|--quiet:0");
  });

  test("stops where the page moves on to another tool", () => {
    const help = readHelpText("  -a  all\n```\n\n##### other\n\n```\n  -z  zip\n...(truncated)");
    expect([...help.spellings]).toEqual(["-a"]);
    expect(help.cutShort).toBe(false);
  });
});

test("spellings include examples and prose, but no hyphenated words", () => {
  const { spellings } = readHelpText("$ tool -d 2 --[no-]ask\nA well-known trick is (--fast=1), on 2024-01-02.");
  expect([...spellings]).toEqual(["-d", "--ask", "--no-ask", "--fast"]);
});

test.each([
  ["  -a  all\n  --verb\n...(truncated)", true, ["-a"]],
  ["  -a  all\n  --verb... [truncated]", true, ["-a"]],
  ["  -a  all\n  -t, --time   Sho\n...(truncated)", true, ["-a", "-t", "--time"]],
  ["usage: t [-a] [-b", true, ["-a", "-b"]],
  ["  -a  all\n```\n\n- - -\n\n{% foot\n...(truncated)", false, ["-a"]],
  ["usage: t [-a] FILE...", false, ["-a"]],
  ["", false, []],
])("tells whether %j is cut short", (text, cutShort, spellings) => {
  expect(readHelpText(text)).toMatchObject({ cutShort, spellings: new Set(spellings) });
});

test("any text gives options whose names are among its spellings", () => {
  const piece = fc.constantFrom(
    ..."- -- a B 1 , | / = [ ] < > { ... : \t \n \b usage: [no-] FILE ``` +".split(" "),
    " ",
    "  ",
  );
  const property = fc.property(fc.array(piece, { maxLength: 60, size: "max" }), (pieces) => {
    const { options, spellings } = readHelpText(pieces.join(""));
    for (const { names } of options) {
      expect(names.length).toBeGreaterThan(0);
      expect(names.filter((name) => !spellings.has(name) || /\s/.test(name))).toEqual([]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
