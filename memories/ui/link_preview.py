"""The title, description and picture with which a link to the page is shown in a chat or a post."""

import re
from html import escape
from pathlib import Path

from gradio.route_utils import get_root_url
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from memories.export.report import PREVIEW, preview_tags

_GRADIO_TAGS = re.compile(rb'<meta\s+(?:property|name)="(?:og|twitter):[^>]*>')


class LinkPreview:
    """Crawlers run no scripts, and take the first tags that they meet. Gradio's template has its own
    there, and adds a `head` only by script, so they are replaced on the way out."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"] if scope.get("method") == "GET" else ""
        if Path(path).name == PREVIEW.name:
            await FileResponse(PREVIEW)(scope, receive, send)
        else:
            is_page = path in ("/", f"{scope.get('root_path')}/")
            await self._app(scope, receive, _with_our_tags(scope, send) if is_page else send)


def _with_our_tags(scope: Scope, send: Send) -> Send:
    start: Message = {}

    async def send_page(message: Message) -> None:
        if message["type"] == "http.response.start":
            start.update(message)
            return
        root = get_root_url(Request(scope), "/", scope["app"].root_path)
        tags = preview_tags(escape(f"{root}/{PREVIEW.name}")).encode()
        page = _GRADIO_TAGS.sub(b"", message["body"]).replace(b"</head>", tags + b"</head>", 1)
        MutableHeaders(scope=start)["content-length"] = str(len(page))
        await send(start)
        await send({**message, "body": page})

    return send_page
