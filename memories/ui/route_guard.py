"""In front of Gradio's routes: shuts those that the page has no use for, and bounds the rest."""

from collections.abc import Callable, Mapping

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from memories.ui.policy import Policy

# The others store uploads, write sessions to disk, serve files, or fetch addresses for the caller.
_OPEN = (
    "component_server",
    "info",
    "startup-events",
    "app_id",
    "heartbeat",
    "theme.css",
    "user",
    "login_check",
)
_JSON_BYTES = 3_000_000


class RouteGuard:
    def __init__(self, app: ASGIApp, policy_for: Callable[[Mapping[str, str]], Policy]) -> None:
        self._app, self._policy_for = app, policy_for

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        route = scope["path"].partition("/gradio_api/")[2].partition("/")[0]
        reading = scope["method"] in ("GET", "HEAD", "OPTIONS")
        if (route and route not in _OPEN) or not (reading or route == "component_server"):
            return PlainTextResponse("Not found", 404)
        if reading:
            return None
        headers = Headers(scope=scope)
        length = headers.get("content-length", "")
        if not length.isdigit() or "transfer-encoding" in headers:
            return PlainTextResponse("Content-Length is required", 411)
        is_file = headers.get("content-type", "").startswith("multipart/")
        if int(length) > (
            self._policy_for(headers).file_bytes + 10_000 if is_file else _JSON_BYTES
        ):
            return PlainTextResponse("Too large", 413)
        return None
