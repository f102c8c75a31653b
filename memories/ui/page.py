"""The Gradio app: one HTML component, whose script calls the two functions below.

They go round Gradio's event queue on purpose. An event takes several times as long, and copies
its inputs, keys included, into the session's config.
"""

import json
import mimetypes
import threading
from typing import Any

import gradio as gr
from starlette.middleware import Middleware
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from memories import limits
from memories.export.report import STATIC, styles
from memories.ui.desk import Desk
from memories.ui.route_guard import RouteGuard

# The template and this script are constants. What visitors write only ever arrives as JSON.
_ON_LOAD = """
const root = new URL((window.gradio_config?.root ?? location.origin) + "/");
import(new URL(root.pathname.replace(/\\/+$/, "") + "/playground/main.js", location.origin))
  .then(page => page.start(element.querySelector("#playground"), server));
"""
_FONTS = ["system-ui", "sans-serif"]


def build(desk: Desk) -> gr.Blocks:
    def act(data: Any, request: gr.Request) -> Response:
        if not isinstance(data, dict):  # a form, with a file
            fields = json.loads(data.data["request"])
            data = fields | {"arguments": {"file": data.files[0][1]}}
        return _json(desk.act(data, request.headers))

    async def watch(data: Any) -> Response:
        return _json(await desk.watch(data))

    page = gr.Blocks(title="Memory Playground", analytics_enabled=False, fill_width=True)
    with page:
        gr.HTML(
            html_template='<div id="playground"></div>',
            js_on_load=_ON_LOAD,
            server_functions=[act, watch],
            apply_default_css=False,
        )
    return page


def _json(content: object) -> Response:
    """FastAPI's own encoder would first copy every value, which is slow for a long replay."""
    return Response(json.dumps(content, separators=(",", ":")), media_type="application/json")


class _AlwaysChecked(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = (
            "no-cache"  # or an upgrade would mix old and new modules
        )
        return response


def launch(desk: Desk, host: str, port: int | None, share: bool) -> None:
    # Windows can have .js registered as plain text, which a browser refuses to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    stopped = threading.Event()
    threading.Thread(target=desk.keep_house, args=[stopped], daemon=True).start()
    try:
        build(desk).launch(
            server_name=host,
            server_port=port,
            share=share,
            theme=gr.themes.Base(font=_FONTS, font_mono=["monospace"]),
            head=f"<style>{styles()}</style>",
            footer_links=[],
            run_history=False,
            ssr_mode=False,
            mcp_server=False,
            pwa=False,
            enable_monitoring=False,
            max_threads=100,
            max_file_size=limits.FILE_BYTES,
            app_kwargs={
                "routes": [Mount("/playground", _AlwaysChecked(directory=STATIC))],
                "middleware": [Middleware(RouteGuard, policy_for=desk.policy_for)],
            },
        )
    finally:
        stopped.set()
