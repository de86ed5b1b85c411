import { existsSync, readFileSync, statSync } from "node:fs";
import { parseEnv } from "node:util";
import { CUSTOM_KEY_VARIABLE } from "../../llm/endpoint.js";
import { notice } from "../../terminal/notice.js";

const FILE = ".env";
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** The environment over the current folder's `.env`, which may have come with someone else's experiment. */
export class Variables {
  readonly #saved = existsSync(FILE) && statSync(FILE).isFile() ? parseEnv(readFileSync(FILE, "utf8")) : {};
  // The file never enters `process.env`, where it could turn off Node's check of certificates.
  readonly all: NodeJS.ProcessEnv = { ...this.#saved, ...process.env };

  /** The variables for calls to `address`. The file alone cannot send the environment's key to another machine. */
  forAddress(address: string | undefined): NodeJS.ProcessEnv {
    const isOwn = address === undefined || Object.values(process.env).some((value) => value?.trim() === address);
    if (isOwn || !process.env[CUSTOM_KEY_VARIABLE] || LOOPBACK.test(URL.parse(address)?.hostname ?? ""))
      return this.all;
    const saved = (this.#saved as NodeJS.ProcessEnv)[CUSTOM_KEY_VARIABLE];
    if (!saved) {
      notice(
        `only ${FILE} names the judge's address, so the environment's ${CUSTOM_KEY_VARIABLE} is not sent there: to send it, add --api-key-env ${CUSTOM_KEY_VARIABLE}`,
      );
    }
    return { ...this.all, [CUSTOM_KEY_VARIABLE]: saved };
  }
}
