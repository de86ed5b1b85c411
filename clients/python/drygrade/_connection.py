"""`http.client`, with one time limit for a whole exchange, so that trickling bytes cannot hold the trainer."""

from __future__ import annotations

import contextlib
import http.client
import io
import socket
import time
from functools import partial
from typing import Any, NamedTuple, cast


class Request(NamedTuple):
    method: str
    target: str
    body: bytes | None
    headers: dict[str, bytes]


def connect(host: str, port: int | None, secure: bool, timeout: float) -> http.client.HTTPConnection:
    connection = (http.client.HTTPSConnection if secure else http.client.HTTPConnection)(host, port, timeout=timeout)
    connection.connect()
    connection.sock.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    return connection


def exchange(
    connection: http.client.HTTPConnection, request: Request, timeout: float
) -> tuple[http.client.HTTPResponse, bytes]:
    connection.response_class = cast(Any, partial(_timed_response, time.monotonic() + timeout))
    connection.sock.settimeout(timeout)
    # A server may refuse a large body and hang up before it is all sent. Its answer is still there to read.
    with contextlib.suppress(ConnectionError):
        connection.request(*request)
    with connection.getresponse() as response:
        return response, response.read()


def _timed_response(deadline: float, source: socket.socket, **options: Any) -> http.client.HTTPResponse:
    response = http.client.HTTPResponse(source, **options)
    response.fp = io.BufferedReader(_TimedReader(response.fp.detach(), source, deadline))
    return response


class _TimedReader(io.RawIOBase):
    def __init__(self, raw: io.RawIOBase, source: socket.socket, deadline: float) -> None:
        self._raw = raw
        self._source = source
        self._deadline = deadline

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        remaining = self._deadline - time.monotonic()
        if remaining <= 0:
            raise TimeoutError("timed out")
        self._source.settimeout(remaining)
        return self._raw.readinto(buffer)

    def close(self) -> None:
        self._raw.close()
        super().close()
