// Other ways to write one shell word. Some keep its meaning and some do not: the run decides.

const escapeAll = (text: string): string => text.replace(/[^\w./,=:%@+-]/g, "\\$&");

export function requotings(word: string): string[] {
  const inner = /^'([^']*)'$|^"([^"]*)"$/.exec(word);
  const text = inner ? (inner[1] ?? inner[2] ?? "") : word;
  const braced = word.replace(/\$(\w+)/, "$${$1}");
  if (/['"]/.test(text)) return [braced, ...(word.startsWith("'") ? [escapeAll(text)] : [])];
  const half = text.length >> 1;
  // Bare, these characters would end the command and start another.
  const bare = /[;&|<>()]/.test(text) ? [] : [text, `${text.slice(0, half)}"${text.slice(half)}"`];
  return [`'${text}'`, `"${text}"`, `$'${text}'`, escapeAll(text), braced, ...bare];
}

export function pathSpellings(word: string): string[] {
  if (word.startsWith("~")) return [`"$HOME${word.slice(1)}"`, `$HOME${word.slice(1)}`, `./${word}`];
  return [
    ...[
      `./${word}`,
      `./${word}`,
      `.//${word}`,
      `././${word}`,
      `${word}/`,
      `${word}/.`,
      `./${word}/`,
      `deep/../${word}`,
    ],
    ...[word.replace("/", "//"), word.replace("/", "/./"), word.replace(/^\.\/|\/\.?$/, "")],
  ].filter(Boolean);
}

export function valueSpellings(word: string): string[] {
  const [, sign = "", digits, unit = ""] = /^([+-]?)(\d+)(\D*)$/.exec(word) ?? [];
  const general = [word.toUpperCase(), word.toLowerCase(), word.split(",").reverse().join(",")];
  if (digits === undefined) return general;
  const number = Number(digits);
  const forms = unit.startsWith("K")
    ? [number * 1024, number * 1000, `${number}KiB`, `${number}kB`, `${number}KB`, `${number}k`, `0${number}K`]
    : [`0${digits}${unit}`, `0x${number.toString(16)}`, `0o${number.toString(8)}`, `${digits}.0`, `${digits}s`, number];
  return [...general, ...forms.map((form) => `${sign}${form}`), `+${digits}${unit}`, `${digits}${unit}`];
}

/** One word that expands to both, such as `app/{src,test}`. */
export function braces(first: string, second: string): string {
  const folder = /^.*\//.exec(first)?.[0] ?? "";
  const start = second.startsWith(folder) ? folder.length : 0;
  return `${first.slice(0, start)}{${first.slice(start)},${second.slice(start)}}`;
}
