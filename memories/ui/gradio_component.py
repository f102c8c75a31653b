"""The page as a Gradio component: one `gr.HTML`, whose script calls the three functions below.

They go round Gradio's event queue on purpose. An event takes several times as long, and copies
its inputs, keys included, into the session's config.
"""

import json
from typing import Any

import gradio as gr
from gradio.route_utils import get_root_url
from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from memories.export.report import STATIC, styles
from memories.ui import sign_in
from memories.ui.router_startup import router_of

# The template and this script are constants. What visitors write only ever arrives as JSON.
# On Gradio's own page the browser knows the origin better than a server behind a proxy does.
_ON_LOAD = """
server.mount_scripts({}).then(async (root) => {
  const url = new URL(window.gradio_config?.root ?? root, location.href);
  const origin = window.gradio_config ? location.origin : url.origin;
  const page = await import(`${origin}${url.pathname.replace(/\\/+$/, "")}/playground/main.js`);
  page.start(element.querySelector("#playground"), server);
});
"""


def playground() -> gr.HTML:
    """Add the playground to the `gr.Blocks` that is being built."""
    return gr.HTML(
        html_template='<div id="playground"></div>',
        head=f"<style>{styles()}</style>",
        js_on_load=_ON_LOAD,
        server_functions=[mount_scripts, act, watch],
        apply_default_css=False,
    )


async def mount_scripts(_: Any, request: gr.Request) -> str:
    """Serve static/, and return the app's address. A component first meets the running app here."""
    app = request.app
    if not any(getattr(route, "name", None) == "playground" for route in app.routes):
        # A route, because a Starlette mount loses its way behind a proxy that strips a prefix.
        app.add_route("/playground/{name}", _script, name="playground")
    root_path = app.root_path or request.scope.get("root_path")
    return get_root_url(request, "/gradio_api/component_server", root_path)  # type: ignore[arg-type]


def act(data: Any, request: gr.Request) -> Response:
    if not isinstance(data, dict):  # a form, with a file
        data = json.loads(data.data["request"]) | {"arguments": {"file": data.files[0][1]}}
    blocks = request.app.get_blocks()
    reply = router_of(blocks).act(data, request.headers)
    has_begun = data.get("action") == "begin" and "result" in reply
    if has_begun and getattr(blocks, "offers_sign_in", False):
        sign_in.add_to_config(reply["result"])
    return _json(reply)


async def watch(data: Any, request: gr.Request) -> Response:
    return _json(await router_of(request.app.get_blocks()).watch(data))


def _json(content: object) -> Response:
    """FastAPI's own encoder would first copy every value, which is slow for a long replay."""
    return Response(json.dumps(content, separators=(",", ":")), media_type="application/json")


async def _script(request: Request) -> Response:
    name = request.path_params["name"]
    response = await StaticFiles(directory=STATIC).get_response(name, request.scope)
    response.headers["Cache-Control"] = "no-cache"  # or an upgrade would mix old and new modules
    if name.endswith(".js"):  # Windows can have it registered as plain text
        response.headers["Content-Type"] = "text/javascript; charset=utf-8"
    return response
