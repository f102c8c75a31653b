"""A `gr.Blocks` that is safe to put in public as it is, and gives the playground the whole window."""

import asyncio
import inspect
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import gradio as gr
from gradio_client.utils import is_file_obj, traverse  # type: ignore[import-untyped]
from starlette.middleware import Middleware

from memories import limits
from memories.export.report import TITLE
from memories.phrases import say
from memories.teaching.plugins import Plugin
from memories.ui import public_api, sign_in
from memories.ui.link_preview import LinkPreview
from memories.ui.route_guard import RouteGuard
from memories.ui.router_startup import start_router
from memories.ui.visitor_limits import reachable_by_others

UNCOLLECTED_SECONDS = 60  # how long an API result waits for its caller

# Gradio would rewrite these selectors if they came as `css`. A site that embeds the app gets them
# too, so they apply only to the playground's own app.
_FULL_WINDOW = """<style>
gradio-app[embed=false] {
  &, .gradio-container { background: light-dark(#faf9f6, #15171c) !important; }
  .dark & { color-scheme: dark; }
  #playground { min-height: 100vh; }
}
body .gradio-container.has-playground {
  &, .block { overflow: visible !important; }
  &, .app, .html-container { padding: 0 !important; max-width: none !important; }
}
</style>"""


class PlaygroundBlocks(gr.Blocks):
    offers_sign_in = False

    def __init__(self, title: str = TITLE, **options: Any) -> None:
        options = {"analytics_enabled": False, "fill_width": True} | options
        super().__init__(title=title, **options)
        self.run_history, self.footer_links = False, []  # here too, since a reload skips launch()
        self.queue(max_size=50)

    @property
    def expects_oauth(self) -> bool:
        """Gradio adds its OAuth routes only if this is true."""
        return self.offers_sign_in or super().expects_oauth

    def launch(
        self,
        *args: Any,
        plugins: Sequence[Plugin] = (),
        lesson_files: Sequence[Path] = (),
        **kwargs: Any,
    ) -> Any:
        """Takes all that `gr.Blocks.launch` does. Only the defaults differ."""
        given = inspect.signature(super().launch).bind(*args, **kwargs).arguments
        # These two are Gradio's variables, and are read when Gradio reads them.
        host = given.get("server_name") or os.environ.get("GRADIO_SERVER_NAME") or "127.0.0.1"
        if (share := given.get("share")) is None:
            share = os.environ.get("GRADIO_SHARE", "").lower() == "true"
        public = reachable_by_others(host, share)
        start_router(self, public, plugins, lesson_files)
        # A gr.LoginButton of the host's own needs Gradio's routes as they are.
        self.offers_sign_in = sign_in.is_configured() and not super().expects_oauth
        guard = Middleware(RouteGuard, public=public)
        app_kwargs = dict(given.get("app_kwargs") or {})
        app_kwargs["middleware"] = [
            guard,
            *([Middleware(sign_in.SignIn)] if self.offers_sign_in else []),
            Middleware(LinkPreview),
            *app_kwargs.get("middleware", []),
        ]
        defaults: dict[str, Any] = {
            "theme": gr.themes.Base(font=["system-ui", "sans-serif"], font_mono=["monospace"]),
            "footer_links": [],
            "run_history": False,
            "ssr_mode": False,
            "mcp_server": True,
            "pwa": False,
            "enable_monitoring": False,
            "max_threads": 100,
            "max_file_size": limits.FILE_BYTES,
        }
        given |= {"head": _FULL_WINDOW + (given.get("head") or ""), "app_kwargs": app_kwargs}
        return super().launch(**defaults | given)

    async def process_api(self, block_fn: Any, inputs: Any, *args: Any, **kwargs: Any) -> Any:
        """Every event, API call and MCP call passes through here."""
        traverse(inputs, _refuse_file, is_file_obj)
        if getattr(block_fn, "api_name", None) not in public_api.NAMES:
            return await super().process_api(block_fn, inputs, *args, **kwargs)
        # Gradio would keep the conversation and the result in the caller's session.
        kwargs["state"] = None
        output = await super().process_api(block_fn, inputs, *args, **kwargs)
        asyncio.get_running_loop().call_later(UNCOLLECTED_SECONDS, output["data"].clear)
        return output


def _refuse_file(_: object) -> None:
    """Gradio would fetch it and store it, whichever input it was given for."""
    refusal = say("Send the file's text, not a file or an address.")
    raise gr.Error(str(refusal), print_exception=False)
