"""In front of Gradio's OAuth routes: takes the token from them before it can reach a cookie.

Gradio would leave the page, and come back with the token in a cookie. In a Space's frame, browsers
block that cookie or keep it apart from the page's storage. So the sign-in runs in a tab of its own
while the page stays open, and the server passes the token from the one to the other.
"""

import logging
import math
import re
from html import escape
from typing import Any

from gradio import oauth
from gradio.utils import get_space
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from memories.export.report import TITLE
from memories.models.endpoint import PROVIDERS
from memories.phrases import LANGUAGES, Phrase, say
from memories.settings import settings
from memories.ui import accounts

log = logging.getLogger("memories")
SCOPE = "inference-api"


def is_configured() -> bool:
    """Anywhere but on a Space, Gradio fakes a sign-in with the host's own account."""
    needed = (get_space(), oauth.OAUTH_CLIENT_ID, oauth.OAUTH_CLIENT_SECRET)
    scopes = (oauth.OAUTH_SCOPES or "").split()
    return all(needed) and bool(oauth.OPENID_PROVIDER_URL) and SCOPE in scopes


def add_to_config(config: dict[str, Any]) -> None:
    """Tells the page that it can offer the sign-in, and at which address Gradio completes it."""
    host = settings().space_host.partition(",")[0].strip()
    config["signIn"] = {"origin": host and f"https://{host}"}
    label = say("Your Hugging Face account").render(config["language"])
    provider = {"label": label, "model": PROVIDERS["huggingface"].model, "base_url": ""}
    config["providers"][accounts.ACCOUNT] = provider


class SignIn:
    """It runs inside Gradio's session middleware, which writes the cookie afterwards."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"].rstrip("/") if scope["type"] == "http" else ""
        if path.endswith("/login/huggingface"):
            await self._start(Request(scope, receive), send)
        elif path.endswith("/login/callback"):
            await self._finish(Request(scope, receive), send)
        elif path.endswith("/logout"):  # signing out is one of the page's actions
            await PlainTextResponse("Not found", 404)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _start(self, request: Request, send: Send) -> None:
        owner, language = (request.query_params.get(name, "") for name in ("account", "lang"))
        language = language if language in LANGUAGES else "en"
        # A link from anywhere else could name a stranger, who would then spend this visitor's credit.
        from_our_page = request.headers.get("sec-fetch-site") == "same-origin"
        if not (from_our_page and re.fullmatch("[0-9a-f]{64}", owner)):
            refusal = say("Start the sign-in from the playground's model settings.")
            await _page(refusal, language, 403)(request.scope, request.receive, send)
            return
        request.session.clear()
        request.session.update(account=owner, language=language)
        try:  # with no query, nobody chooses where Gradio redirects to
            await self._app({**request.scope, "query_string": b""}, request.receive, send)
        except Exception as error:
            await _failed(error, language)(request.scope, request.receive, send)

    async def _finish(self, request: Request, send: Send) -> None:
        language = request.session.get("language", "en")
        try:
            owner = request.session["account"]
            await self._app(request.scope, request.receive, _discard)
            page = _accept(owner, request.session["oauth_info"], language)
        except Exception as error:
            page = _failed(error, language)
        request.session.clear()
        await page(request.scope, request.receive, send)


def _accept(owner: str, granted: dict[str, Any], language: str) -> HTMLResponse:
    if SCOPE not in granted.get("scope", SCOPE).split():
        refusal = say("The sign-in did not allow calls to Inference Providers, so it was not kept.")
        return _page(refusal, language, 403)
    name, expires_at = granted["userinfo"]["preferred_username"], granted.get("expires_at")
    accounts.sign_in(owner, accounts.Account(name, granted["access_token"], expires_at or math.inf))
    return _page(say("You are signed in. Close this tab and go back to the playground."), language)


async def _discard(_: Message) -> None:
    """Gradio answers with a redirect to wherever the address says."""


def _failed(error: Exception, language: str) -> HTMLResponse:
    log.warning("A sign-in failed: %s", type(error).__name__)  # its text can quote a token
    text = say("The sign-in was cancelled or did not complete. Close this tab and try again.")
    return _page(text, language, 400)


def _page(text: Phrase, language: str, status: int = 200) -> HTMLResponse:
    # A browser may count a reload as our page's own request, so a refused query must not stay.
    script = "close()" if status == 200 else "history.replaceState(null, '', location.pathname)"
    return HTMLResponse(
        f'<!doctype html><html lang="{language}"><title>{TITLE}</title>'
        '<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">'
        f'<p style="font: 1.2em system-ui; margin: 20vh 1em; text-align: center">{escape(text.render(language))}</p>'
        f"<script>{script}</script>",
        status,
        {"Cache-Control": "no-store"},
    )
