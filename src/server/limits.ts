export const KIB = 1024;
export const MIB = 1024 * KIB;

/** Per request. The largest training steps hold a few thousand. */
export const MAX_COMPLETIONS = 65_536;
export const MAX_EXPLAINED_COMPLETIONS = 8192;

/**
 * JSON values or protobuf fields per request. A body of nothing but `[],` takes twenty times its size once parsed,
 * so the limit on bytes does not bound memory by itself.
 */
export const MAX_VALUES = 500_000;

/** Of JSON arrays and objects. Real requests stay under 20. */
export const MAX_DEPTH = 256;

/** Each explanation repeats its ground truth, so a small request could otherwise ask for gigabytes. */
export const MAX_EXPLANATION_BYTES = 32 * MIB;

/** Keeps any weighted sum finite, even as a 32-bit float. */
export const MAX_WEIGHT = 1e6;

/** Address space for a thread's compiled code. V8 reserves up to 512 MiB otherwise, which `ulimit` counts. */
export const CODE_RANGE_MB = 32;

/** The kernel lowers this to its own limit. Trainers open thousands of connections at once. */
export const ACCEPT_BACKLOG = 65_535;

/** When TCP starts to probe a silent connection, so that one dropped by a firewall is noticed. */
export const TCP_KEEP_ALIVE_MS = 60_000;

/** How long a connection that has sent nothing gets to do so once the server is stopping. */
export const QUIET_CLIENT_GRACE_MS = 1000;

export const DEFAULT_LIMITS = {
  maxRequestBytes: 32 * MIB,
  maxQueueBytes: 128 * MIB,
  inlineBytes: 128 * KIB,
  recordMaxBytes: 4096 * MIB,
  stallTimeout: 10,
  workerTimeout: 30,
  keepAlive: 1800,
  shutdownTimeout: 25,
};
