import { readFileSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { createRequire } from "node:module";
import { extname } from "node:path";
import type { FastifyInstance } from "fastify";
import { packagePath } from "../../../files/package-path.js";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

const HEADERS = {
  "content-security-policy": [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; "),
  "x-content-type-options": "nosniff",
  // The page's own address may hold the key.
  "referrer-policy": "strict-origin",
  "cache-control": "no-cache",
};

/** The playground and the API reference. Each file has a route of its own, so no request ever names a path. */
export async function pageRoutes(app: FastifyInstance): Promise<void> {
  const serveFile = (url: string, path: string): void => {
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    // One copy for all, since these need no key, and unread replies would otherwise pile up outside the queue.
    let content: Buffer | undefined;
    app.get(url, { schema: { hide: true } }, ({ originalUrl }, reply) => {
      const address = properAddress(originalUrl);
      if (address !== undefined) return void reply.headers(HEADERS).redirect(address);
      content ??= readFileSync(path);
      reply.headers(HEADERS).type(type).send(content);
    });
  };

  for (const [page, folder] of [
    ["/", "playground"],
    ["/docs", "docs"],
  ] as const) {
    for (const name of await readdir(packagePath("assets", folder))) {
      serveFile(name === "index.html" ? page : `/${folder}/${name}`, packagePath("assets", folder, name));
    }
  }
  serveFile("/playground/typed-text.js", packagePath("dist/src/report/typed-text.js"));
  const { resolve } = createRequire(import.meta.url);
  for (const name of ["swagger-ui-bundle.js", "swagger-ui.css"]) {
    serveFile(`/docs/${name}`, resolve(`@fastify/swagger-ui/static/${name}`));
  }
  serveFile("/docs/", packagePath("assets", "docs", "index.html"));
  app.get("/docs/json", { schema: { hide: true } }, () => app.swagger());
}

/** Links are relative, so that the pages work under a proxy's prefix, and a closing slash more or less shifts them. */
function properAddress(url: string): string | undefined {
  const [, key, query] = /^\/key\/([^/?]+)(\?.*)?$/.exec(url) ?? [];
  if (key !== undefined) return `./${key}/${query ?? ""}`;
  const docs = /^(?:\/key\/[^/?]*)?\/docs\/(\?.*)?$/.exec(url);
  return docs ? `../docs${docs[1] ?? ""}` : undefined;
}
