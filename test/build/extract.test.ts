import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readHelpText } from "../../dataset/help-text/index.js";
import { renderManual } from "../../dataset/manual/render.js";
import { runCli, scratchDir, scratchFile, spawnCli } from "../support/cli.js";
import { filesIn, PACK_HELP } from "./support.js";

const MAN = String.raw`.\" A comment with \-\-hidden
.de XX
\-\-defined
..
.TH ZAP 1
.SH OPTIONS
.TP
\fB\-o\fR, \fB\-\-output\fR=\fI\,FILE\/\fR
Write to \fIFILE\fP.
.TP
.BR \-q ", " \-\-quiet
Say nothing\(emat all.
.PP
\-\-dry\-run
.RS 4
Change nothing\&.
.RE
`;

const MDOC = `.Dd today
.Sh NAME
.Nm zip2
.Sh SYNOPSIS
.Nm
.Op Fl o Ar file
.Sh DESCRIPTION
.Bl -tag
.It Fl o Ar file , Fl Fl output Ar file
Write there.
.It Fl q
Say nothing.
.El
`;

const FENCE = "```";
const PAGE = `##### alpha\n${FENCE}\nroot@kali:~# alpha -h\n  -a  all\n${FENCE}\n- - -\n##### beta
${FENCE}\nroot@kali:~# man beta\n  -b  brief\n${FENCE}\n## Example\n${FENCE}console\nroot@kali:~# cat notes\nhello
root@kali:~# sudo alpha -a x\ndone\nroot@kali:~# alpha -h\n  -a  all\n${FENCE}\n`;

async function extract(args, input = "") {
  const dir = scratchDir();
  const result = await (input ? spawnCli : runCli)(["build", "extract", ...args, "--out", join(dir, "docs.jsonl")], {
    input,
  });
  return {
    ...result,
    docs: Object.fromEntries((filesIn(dir)("docs") ?? []).map((doc) => [doc.subtool, doc.usage_code])),
  };
}

test("manual pages keep their options, groups and arities", () => {
  expect(readHelpText(renderManual(MAN)).options).toEqual([
    { names: ["-o", "--output"], arity: 1 },
    { names: ["-q", "--quiet"], arity: 0 },
    { names: ["--dry-run"], arity: 0 },
  ]);
  expect(renderManual(MAN)).not.toMatch(/hidden|defined|\\/);
  expect(renderManual(MDOC)).toContain("zip2 [-o <file>]");
  expect(readHelpText(renderManual(MDOC)).options).toEqual([
    { names: ["-o", "--output"], arity: 1 },
    { names: ["-q"], arity: 0 },
  ]);
});

test("any roff renders, to text of a like size", () => {
  const piece = fc.constantFrom(
    ...'\n.RS|\n.RE|\n.TP|\n.It |\n.Op |\n.if \\{|\n.B |\n|\\|\\f|\\(|\\[|"| x|Fl '.split("|"),
  );
  const renders = fc.property(
    fc.array(piece, { maxLength: 60 }),
    (pieces) => renderManual(pieces.join("")).length <= 50 * pieces.length,
  );
  fc.assert(renders, { seed: 8, numRuns: 500 });
});

test("a folder of help text, manual pages and Kali's pages", async () => {
  const dir = scratchDir();
  const files = {
    "pack.help.txt": `\x1b[1m${PACK_HELP.replaceAll("\n", "\r\n")}`,
    "zap.1.gz": gzipSync(MAN),
    "set.1": "-\b-a\ba  all\n",
    "suite.md": PAGE,
    "web.html":
      "<!DOCTYPE html><pre><code>root@kali:~# web -h\n  -u &lt;url&gt;&nbsp; <b>where</b>&hellip;</code></pre>",
    "empty.txt": "",
    "logo.png": Buffer.from([0x89, 0, 0xff]),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(dir, name), content);
  const { docs, stdout } = await extract([dir]);
  expect(docs).toEqual({
    pack: PACK_HELP,
    set: "-a  all\n",
    alpha: "root@kali:~# alpha -h\n  -a  all\n\nroot@kali:~# sudo alpha -a x\ndone\n",
    beta: "root@kali:~# man beta\n  -b  brief\n",
    web: "root@kali:~# web -h\n  -u <url>  where…\n",
    zap: `${renderManual(MAN)}\n`,
  });
  for (const reason of ["no_text", "unreadable_file", "repeated_text", "example_of_another_program"]) {
    expect(stdout).toContain(`1  dropped: ${reason}`);
  }
});

test("a page that was cut short stays so", async () => {
  const content = "root@kali:~# alpha -h\n  -a  all\n  -b  bri\n...(truncated)";
  const { docs } = await extract([scratchFile("pages.jsonl", [{ title: "suite", content }])]);
  expect(readHelpText(docs.alpha).cutShort).toBe(true);
});

test("standard input needs a name, and a missing file is an error", async () => {
  expect((await extract(["-", "--tool", "pack"], PACK_HELP)).docs).toEqual({ pack: PACK_HELP });
  expect((await extract(["-"], PACK_HELP)).stderr).toContain("--tool");
  expect((await extract(["nowhere.txt"])).stderr).toContain("nowhere.txt: no such file");
});

test("the output never replaces a file of an input folder, unless the last run wrote it", async () => {
  const help = scratchFile("pack.txt", PACK_HELP);
  const into = (out) => runCli(["build", "extract", dirname(help), "--out", join(dirname(help), out)]);
  writeFileSync(join(dirname(help), "own.jsonl"), '{"subtool":"own","usage_code":"-a  all"}\n');
  for (const name of ["pack.txt", "own.jsonl"]) expect((await into(name)).stderr).toContain("overwrite the input");
  expect(readFileSync(help, "utf8")).toBe(PACK_HELP);
  for (const _run of [1, 2]) expect((await into("docs.jsonl")).stdout).toBe("extract: kept 2 tools; dropped 0\n");
});
