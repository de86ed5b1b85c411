import { descendants, fieldsOf, htmlToText, textIn, type XmlElement } from "./markup.js";
import type { Scanned } from "./scanned.js";

/** Burp's XML report of issues. */
export function readBurpXml(root: XmlElement): Scanned[] {
  return descendants(root, "issue").flatMap((issue) => {
    const { name = "", host = "", path = "", location = "", severity, ...more } = fieldsOf(issue);
    if (/false positive/i.test(severity ?? "")) return [];
    const [request] = descendants(issue, "request");
    const sent = request && Buffer.from(textIn(request), request.attribs.base64 === "true" ? "base64" : "utf8");
    return {
      title: name,
      details: [more.issueDetail, more.issueDetailItems, more.issueBackground].map(htmlToText),
      url: host + path,
      method: request?.attribs.method,
      // As in "/search [q parameter]" or "/login [name JSON parameter]".
      parameter: /\[(\S+) (?:\w+ )?parameter\]/.exec(location)?.[1],
      // The first line alone, since the headers hold the tester's session.
      evidence: { Request: sent?.toString().split(/\r?\n/, 1)[0] },
      cwe: /CWE-\d+/.exec(more.vulnerabilityClassifications ?? "")?.[0],
      severity,
    };
  });
}
