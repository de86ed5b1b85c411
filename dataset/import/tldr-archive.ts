import { unzipSync } from "fflate";
import { fileError, readFailure } from "../../files/records.js";
import { decodeChunk } from "../../files/text.js";
import { parseTldrPage, TLDR_PLATFORMS, type TldrFile } from "./tldr-page.js";

const PAGE = new RegExp(`^(?:pages(?:\\.en)?/)?((?:${TLDR_PLATFORMS.join("|")})/[^/]+\\.md)$`);
/** All of tldr's English pages take a few megabytes. */
const MAX_UNPACKED_BYTES = 2 ** 27;

/** The English pages for Linux in one of tldr's zip files. Nothing is written to disk. */
export function readTldrArchive(name: string, bytes: Uint8Array): TldrFile[] {
  let unpacked = 0;
  try {
    const entries = unzipSync(bytes, {
      filter(entry) {
        if (!PAGE.test(entry.name)) return false;
        unpacked += entry.originalSize;
        if (unpacked > MAX_UNPACKED_BYTES) throw fileError(name, undefined, "its pages take more than 128 MiB");
        return true;
      },
    });
    // The archive of all languages has the English pages twice.
    const pages = new Map(Object.entries(entries).map(([path, page]) => [PAGE.exec(path)?.[1] as string, page]));
    return [...pages.keys()].sort().map((file) => {
      const { text } = decodeChunk(`${name}, ${file}`, {
        firstLine: 1,
        bytes: Buffer.from(pages.get(file) as Uint8Array),
      });
      return { ...parseTldrPage(text), file };
    });
  } catch (error) {
    throw readFailure(name, error, "not a readable zip file");
  }
}
