import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseTldrPage, readTldrPages } from "../../dataset/import/tldr-page.js";
import { scratchDir } from "../support/cli.js";

const page = (command) => `# pack it\r\n\r\n> Packs.\r\n\r\n- [c]reate a g[z]ip of \`a[1]\`:\r\n\r\n\`${command}\`\r\n`;
const shown = (piece) =>
  piece.kind === "option" ? `(${piece.short}/${piece.long})` : piece.kind === "text" ? piece.text : `<${piece.text}>`;

test.each([
  ["pack {{[-zv|--gzip --verbose]}} {{a|b}} {{path/to/x}}", "pack (-zv/--gzip --verbose) <a|b> <path/to/x>"],
  ["pack {{stash@{0}}}", "pack <stash@{0}>"],
  ["pack '{{{a: 1}}}'", "pack '<{a: 1}>'"],
  ["pack '{{{key}}: {{value}}}'", "pack '{<key>: <value>}'"],
  ["pack '\\{\\{.Id\\}\\}' {{x}} {{", "pack '{{.Id}}' <x> {{"],
])("%s", (command, expected) => {
  const { name, examples } = parseTldrPage(page(command));
  expect([name, examples[0].description]).toEqual(["pack it", "create a gzip of `a[1]`"]);
  expect(examples[0].pieces.map(shown).join("")).toBe(expected);
});

test("of a checkout, the English pages for Linux are read, and any other folder when it is named", async () => {
  const root = scratchDir();
  for (const folder of ["pages/common", "pages/linux", "pages/osx", "pages.de/common"]) {
    mkdirSync(join(root, folder), { recursive: true });
    writeFileSync(join(root, folder, "pack.md"), page("pack"));
  }
  const files = async (folder) => (await readTldrPages(join(root, folder))).map(({ file }) => file);
  expect([await files("."), await files("pages/osx")]).toEqual([["common/pack.md", "linux/pack.md"], ["osx/pack.md"]]);
});
