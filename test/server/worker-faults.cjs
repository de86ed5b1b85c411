// Preloaded into the server, so that a marker in a request makes the real worker that reads it misbehave.
const { existsSync } = require("node:fs");
const { isMainThread } = require("node:worker_threads");

const { decode } = TextDecoder.prototype;

function misbehave(text) {
  if (text.includes("CRASH_WORKER")) process.exit(1);
  if (text.includes("THROW_IN_WORKER")) throw new TypeError(`cannot read ${text}`);
  const gate = /WAIT_FOR<(.*?)>/.exec(text)?.[1];
  const isHeld = () => text.includes("HANG_WORKER") || (gate && !existsSync(gate));
  while (isHeld()) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  return text;
}

if (!isMainThread) {
  TextDecoder.prototype.decode = function (...args) {
    return misbehave(decode.apply(this, args));
  };
}
