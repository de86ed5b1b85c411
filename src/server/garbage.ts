// V8 collects when JavaScript objects fill its heap, but this server's garbage is mostly bytes outside it.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { MIB } from "./limits.js";

/** From about twice this in dead buffers, V8 marks the whole heap. */
const BYTES_PER_COLLECTION = 4 * MIB;

let collect: NodeJS.GCFunction | undefined;
let bytesSinceCollection = 0;

function collector(): NodeJS.GCFunction {
  if (!collect) setFlagsFromString("--expose-gc");
  collect ??= runInNewContext("gc") as NodeJS.GCFunction;
  return collect;
}

/** Shared memory counts towards no collection, so the rows of reload after reload would pile up. */
export const freeReplacedData = (): void => collector()();

/**
 * A thread that hands its requests to workers makes too few objects for a quick collection to free the sockets'
 * buffers. The full ones that V8 would run in its place take a third of the server's time.
 */
export function freeReceivedBytes(bytes: number): void {
  bytesSinceCollection += bytes;
  if (bytesSinceCollection < BYTES_PER_COLLECTION) return;
  bytesSinceCollection = 0;
  collector()({ type: "minor" });
}
