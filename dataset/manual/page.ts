const BODY_INDENT = 4;
const ITEM_INDENT = 4;
const MAX_INDENT = 40;

/** Lays words out as `man` does: an item's tag on a line of its own, and its description indented under it. */
export class Page {
  readonly lines: string[] = [];
  /** Where paragraphs and tags start. */
  margin = BODY_INDENT;
  indent = BODY_INDENT;
  fills = true;
  #words: string[] = [];
  #outer: { margin: number; indent: number }[] = [];

  constructor(private readonly width: number) {}

  add(text: string): void {
    // A line that starts with a space is never joined to the one before.
    if (!this.fills || /^\s/.test(text)) this.line(text, this.indent);
    else if (/\S\t/.test(text)) this.line(text, this.indent);
    else for (const word of text.match(/\S+/g) ?? []) this.#words.push(word);
  }

  line(text: string, indent: number): void {
    this.break();
    this.#push(text, indent);
  }

  tag(text: string): void {
    if (text !== "") this.line(text, this.margin);
    this.indent = this.margin + ITEM_INDENT;
  }

  section(): void {
    this.break();
    this.#outer = [];
    Object.assign(this, { margin: BODY_INDENT, fills: true });
  }

  /** Starts a block inside the current item or paragraph. */
  nest(): void {
    this.break();
    this.#outer.push({ margin: this.margin, indent: this.indent });
    this.margin += ITEM_INDENT;
    this.indent = this.margin;
  }

  unnest(): void {
    this.break();
    Object.assign(this, this.#outer.pop());
  }

  break(): void {
    let line = "";
    for (const word of this.#words.splice(0)) {
      if (line !== "" && this.indent + line.length + word.length >= this.width) {
        this.#push(line, this.indent);
        line = "";
      }
      line += line === "" ? word : ` ${word}`;
    }
    if (line !== "") this.#push(line, this.indent);
  }

  blank(): void {
    this.break();
    if (this.lines.at(-1)) this.lines.push("");
  }

  #push(text: string, indent: number): void {
    this.lines.push((" ".repeat(Math.min(indent, MAX_INDENT)) + text).trimEnd());
  }
}
