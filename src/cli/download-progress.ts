import { type DownloadRequest, downloadBytes } from "../../dataset/pull/download.js";
import { createBar } from "../terminal/progress.js";

const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

/** Downloads under a bar of bytes. */
export async function downloadWithBar(request: DownloadRequest, label: string): Promise<Buffer> {
  const bar = createBar(`${label} [{bar}] {size}`);
  bar.start(1, 0, { size: "" });
  try {
    // A server that compresses on the fly states no length, which would leave the bar empty to the end.
    const headers = { ...request.headers, "accept-encoding": "identity" };
    const onProgress = (received: number, total: number | undefined): void =>
      bar.update(total ? received / total : 0, {
        size: megabytes(received) + (total ? ` of ${megabytes(total)}` : ""),
      });
    const bytes = await downloadBytes({ ...request, headers }, { onProgress });
    bar.update(1);
    return bytes;
  } finally {
    bar.stop();
  }
}
