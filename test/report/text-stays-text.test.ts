import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { chartToPng, drawChart } from "../../src/report/charts.js";
import { embeddedJson, html } from "../../src/report/html.js";
import { tableToCsv, tableToHtml, tableToLatex, tableToMarkdown, tableToTerminal } from "../../src/report/tables.js";
import { latexText, markdownText } from "../../src/report/text.js";

const tableOf = (text) => ({ caption: text, columns: [text, "Gap"], rows: [[text, -1]], note: text });

test.each([
  ["run_1 of agent-2, +4.4%", "run_1 of agent-2, +4.4%"],
  ["a | b\nc", "a \\| b c"],
  ["<img> &lt;", "&lt;img&gt; &amp;lt;"],
  ["![x](https://example.org) _y_ `z`", "!\\[x\\](https\\://example.org) \\_y\\_ \\`z\\`"],
])("Markdown holds %j as %j", (text, expected) => expect(markdownText(text)).toBe(expected));

test("LaTeX holds commands as text", () => {
  expect(latexText("\\input{x} 5% --a_b")).toBe("\\textbackslash{}input\\{x\\} 5\\% -{}-a\\_b");
});

test("CSV disarms formulas, and leaves negative numbers and gaps alone", () => {
  const table = { columns: ["=a", "b", "c"], rows: [["@SUM(1)", { text: "-50%", value: -0.5 }, null]] };
  expect(parse(tableToCsv(table))).toEqual([
    ["'=a", "b", "c"],
    ["'@SUM(1)", "-0.5", ""],
  ]);
});

test("a spreadsheet that splits at semicolons finds no formula either", () => {
  expect(tableToCsv({ columns: ["a", "b"], rows: [["ls;=1+1", " x"]] })).toBe('a,b\n"ls;=1+1"," x"\n');
});

test("no text changes the structure of a table or page", () => {
  const texts = fc.string({ unit: fc.constantFrom(..."<>\"'&|\\\n\r\u001b{}%a"), minLength: 1 });
  const shapes = [
    [(text) => String(tableToHtml(tableOf(text))), /[<>"]/g],
    [(text) => String(html`<a title="${text}">${[text]}</a>`), /[<>"]/g],
    [(text) => String(embeddedJson("data", text)), /</g],
    [(text) => tableToMarkdown(tableOf(text)).replace(/\\./g, ""), /[|\n<]/g],
    [(text) => tableToLatex(tableOf(text)).replace(/\\[&%]/g, ""), /[&%\n]/g],
    [(text) => tableToTerminal(tableOf(text)), /\p{Cc}/gu],
  ];
  const check = (text) => {
    for (const [render, marks] of shapes) expect(render(text).match(marks)).toEqual(render("a").match(marks));
  };
  fc.assert(fc.property(texts, check), { seed: 5 });
});

test.each(["__proto__", "constructor", '</text><script>&"\u0000', "{a|b}"])(
  "a chart draws the name %j",
  async (name) => {
    const chart = drawChart({
      title: name,
      panels: [
        {
          kind: "bars",
          title: name,
          categories: [name],
          series: [name, "other"].map((name) => ({ name, values: [1], ranges: [[0, 2]] })),
        },
        { kind: "heat", categories: [name], rows: [name], values: [[1]] },
      ],
    });
    expect(Object.keys(Object.prototype)).toEqual([]);
    expect(chart.svg).not.toMatch(/<script|NaN/);
    expect((await chartToPng(chart)).toString("latin1", 1, 4)).toBe("PNG");
  },
);
