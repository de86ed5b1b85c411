import { Server, type Socket } from "node:net";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Context } from "../context.js";
import { QUIET_CLIENT_GRACE_MS } from "../limits.js";
import { type Listener, listen } from "../listen.js";
import { createApp } from "./app.js";

const SWEEP_INTERVAL_MS = 20;

export async function listenHttp(context: Context): Promise<Listener> {
  const app = await createApp(context);
  await app.ready();
  const { server } = app;
  const { stopping } = context;
  // Node otherwise drops the reply to a client that closes its sending side after the request, as `nc` does.
  Object.assign(server, { httpAllowHalfOpen: true });
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => {
    sockets.add(socket);
    socket.once("close", () => sockets.delete(socket));
  });
  server.prependListener("request", (_request, response) => {
    if (stopping.aborted) response.shouldKeepAlive = false;
  });
  const port = await listen(server, context.address, context.options.port, "--port");

  async function close(): Promise<void> {
    const since = performance.now();
    // Not the HTTP server's own close(), which takes a reply that is written but not yet sent for an idle connection.
    Server.prototype.close.call(server);
    while (sockets.size > 0) {
      // Bytes that have reached the kernel are read first, so that their connections do not pass for idle either.
      await sleep(SWEEP_INTERVAL_MS);
      await nextTurn();
      if ([...sockets].every((socket) => socket.writableLength === 0)) server.closeIdleConnections();
      // Node never counts a connection as idle before its first request.
      if (performance.now() - since < QUIET_CLIENT_GRACE_MS) continue;
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    }
  }
  return { port, close };
}
