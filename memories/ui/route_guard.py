"""In front of Gradio's routes: shuts those that the app has no use for, and bounds the rest."""

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from memories.ui.visitor_limits import PUBLIC_LIMITS, Policy, is_remote

# The others store uploads, write sessions to disk, serve files, or fetch addresses for the caller.
_POSTED_TO = {"component_server", "queue", "call", "run", "api", "cancel", "reset", "mcp"}
_READ = {"info", "openapi.json", "startup-events", "app_id", "heartbeat", "dev", "theme.css"}
_OPEN = _POSTED_TO | _READ | {"user", "login_check"}
_JSON_BYTES = 3_000_000


class RouteGuard:
    def __init__(self, app: ASGIApp, public: bool) -> None:
        self._app, self._public = app, public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        route = scope["path"].partition("/gradio_api/")[2].partition("/")[0]
        reading = scope["method"] in ("GET", "HEAD", "OPTIONS")
        if (route and route not in _OPEN) or not (reading or route in _POSTED_TO):
            return PlainTextResponse("Not found", 404)
        if reading:
            return None
        headers = Headers(scope=scope)
        length = headers.get("content-length", "")
        if not length.isdigit() or "transfer-encoding" in headers:
            return PlainTextResponse("Content-Length is required", 411)
        is_form = headers.get("content-type", "").startswith("multipart/")
        is_file = is_form and route == "component_server"
        policy = PUBLIC_LIMITS if self._public or is_remote(headers) else Policy()
        most = policy.file_bytes + 10_000 if is_file else _JSON_BYTES
        if int(length) > most:
            return PlainTextResponse("Too large", 413)
        return None
