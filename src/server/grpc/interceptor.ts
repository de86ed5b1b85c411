import type { ServerHttp2Stream } from "node:http2";
import { finished } from "node:stream";
import {
  type ServerInterceptingCallInterface as Call,
  ServerInterceptingCall,
  type ServerInterceptor,
  status,
} from "@grpc/grpc-js";
import { bearerToken, keyCheck, unauthorized } from "../api-key.js";
import { overloaded, type Upload } from "../byte-queue.js";
import type { Context } from "../context.js";
import { shuttingDown, tooManyBytes } from "../failures.js";
import type { Service } from "../scoring/service.js";
import { SERVICE_NAME } from "./contract.js";
import { failedStatus } from "./status.js";

/** Long enough for a last message or status to go out before its call is ended. */
const LAST_WORD_MS = 100;

/** This much may always arrive, so that a busy server does not look dead. */
const HEALTH_CHECK_BYTES = 256;

/**
 * Checks the key before reading any of a call's messages. Health checks and reflection need none.
 * `calls` counts those that have not ended.
 */
export function createInterceptor({ service, options, stopping }: Context, calls: { open: number }): ServerInterceptor {
  const isKey = options.apiKey === undefined ? () => true : keyCheck(options.apiKey);
  return (method, call) => {
    const upload = countArrivingBytes(call, service);
    const isPublic = !method.path.startsWith(`/${SERVICE_NAME}/`);
    const end = (error: unknown): void => call.sendStatus(failedStatus(error, service.metrics));
    // Health and reflection streams never end by themselves, and would hold up a shutdown.
    const endSoon = (): unknown => setTimeout(() => end(shuttingDown()), LAST_WORD_MS);
    if (isPublic && method.responseStream) stopping.addEventListener("abort", endSoon);

    return new ServerInterceptingCall(call, {
      start: (next) =>
        next({
          onReceiveMetadata(metadata, proceed) {
            calls.open++;
            if (isPublic || isKey(bearerToken(metadata.get("authorization")[0]))) proceed(metadata);
            else end(unauthorized());
          },
          onReceiveMessage(message, proceed) {
            // A unary call's message waits, decompressed, until the client ends the request.
            if (method.requestStream) upload.release();
            else if (message.length > upload.bytes) upload.add(message.length - upload.bytes);
            proceed(message);
          },
          onReceiveHalfClose(proceed) {
            upload.release();
            proceed();
          },
          // Despite its name, this marks the end of every call.
          onCancel() {
            calls.open--;
            if (isPublic) stopping.removeEventListener("abort", endSoon);
          },
        }),
    });
  };
}

interface CallInternals {
  stream: ServerHttp2Stream;
  decoder?: { readMessageRemaining?: number; readPartialMessage?: Buffer[] };
}

/**
 * Counts a message against the queue while it arrives. grpc-js has no hook for a partial or an oversized message,
 * so this reaches into its call; test/server/limits.test.ts would show a release that changes it.
 */
function countArrivingBytes(call: Call, { queue, metrics, options }: Service): Upload {
  const { stream, decoder } = call as unknown as CallInternals;
  const sendStatus = call.sendStatus.bind(call);
  const refuse = (error: unknown): void => call.sendStatus(failedStatus(error, metrics));
  const upload = queue.startUpload(refuse);
  let ended = false;

  call.sendStatus = (result) => {
    const isOversized = !ended && result.code === status.RESOURCE_EXHAUSTED && !result.metadata;
    ended = true;
    upload.release();
    sendStatus(isOversized ? failedStatus(tooManyBytes(options.maxRequestBytes), metrics) : result);
    // grpc-js keeps a partial message for as long as the client leaves the stream open.
    if (result.code !== status.OK) finished(stream, { readable: false }, () => setTimeout(close, LAST_WORD_MS));
  };
  const close = (): void => stream.close();
  stream.on("close", upload.release);
  stream.on("data", ({ length }: Buffer) => {
    // grpc-js would keep the pieces of a finished message for so long that only a full collection frees them.
    if (decoder?.readMessageRemaining === 0) decoder.readPartialMessage = [];
    if (ended) return;
    if (upload.bytes + length > HEALTH_CHECK_BYTES && !queue.makeRoom(length, upload.bytes)) refuse(overloaded());
    else upload.add(length);
  });
  return upload;
}
