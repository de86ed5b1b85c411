import { DomUtils, parseDocument } from "htmlparser2";

export type XmlElement = ReturnType<typeof DomUtils.getElementsByTagName>[number];

const isElement = (node: object): node is XmlElement => "attribs" in node;

/** Reports hold raw responses, which break strict XML. This parser passes over them, and expands no declared entity. */
export const parseXml = (xml: string): XmlElement[] => parseDocument(xml, { xmlMode: true }).children.filter(isElement);

export const descendants = (parents: XmlElement | XmlElement[], name: string): XmlElement[] =>
  DomUtils.getElementsByTagName(name, parents);

/** The text of each child, by its name. */
export const fieldsOf = ({ children }: XmlElement): Record<string, string> =>
  Object.fromEntries(children.filter(isElement).map((child) => [child.name, DomUtils.textContent(child).trim()]));

export const textIn = (element: XmlElement): string => DomUtils.textContent(element);

export function htmlToText(html = ""): string {
  const spaced = html.replace(/<\/(p|li)>|<br\s*\/?>/gi, "$&\n");
  return DomUtils.textContent(parseDocument(spaced)).trim();
}
