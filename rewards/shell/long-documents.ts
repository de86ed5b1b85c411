/** A here-document whose text the shell leaves as it is, since its delimiter is quoted. */
const OPENING = /<<[ \t]*(['"])(\w{1,64})\1/g;

/** Takes the place of a document's text. */
export const documentMark = (index: number): string => `\uFFFC${index}\n`;

/**
 * Takes the text of quoted here-documents out of a command, so that an agent can write a long file within the limits.
 * Only the parser can confirm that each mark is a document, and the command is invalid if one is not.
 */
export function liftDocuments(command: string): { source: string; documents: string[] } {
  const documents: string[] = [];
  let source = "";
  let done = 0;
  const lines = `${command}\n`;
  OPENING.lastIndex = 0;
  for (let opening = OPENING.exec(command); opening; opening = OPENING.exec(command)) {
    const start = command.indexOf("\n", opening.index) + 1;
    const end = start > 0 ? lines.indexOf(`\n${opening[2]}\n`, start - 1) + 1 : 0;
    if (end === 0 || documents.length === 64) break;
    source += command.slice(done, start) + documentMark(documents.push(command.slice(start, end)) - 1);
    done = end;
    OPENING.lastIndex = end;
  }
  return { source: source + command.slice(done), documents };
}
