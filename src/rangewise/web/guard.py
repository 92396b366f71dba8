"""Checks on every request: its Host and Origin must be this machine's own, and its body within the limit."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rangewise.limits import MAX_REQUEST_BYTES
from rangewise.web.problems import refuse

# Any port, so that a forwarded one works. Another name for this address is how a foreign site would reach it.
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_REPLY_HEADERS = {
    # Plotly writes its own style sheet into the page.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # or an upgrade could mix old modules with new
}


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_REPLY_HEADERS)
            await send(message)

        if stranger := _refusal_of_stranger(Headers(scope=scope)):
            return await stranger(scope, receive, send_with_headers)

        body, more = bytearray(), True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > MAX_REQUEST_BYTES:
                limit = f"the request is larger than the workbench's limit of {MAX_REQUEST_BYTES // 2**20} MB"
                return await refuse(limit, 413)(scope, receive, send_with_headers)
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        return await self.app(scope, receive_again, send_with_headers)


def _refusal_of_stranger(headers: Headers) -> Response | None:
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        return refuse("the workbench answers only to the names localhost and 127.0.0.1", 403)
    if any(origin.lower() != f"http://{host.lower()}" for origin in headers.getlist("origin")):
        return refuse("the workbench answers only its own page", 403)
    return None
