"""One HTML file that draws a comparison with the page's own code, with no server and no network."""

import base64
import hashlib
import html
import json
import re
from pathlib import Path
from typing import Any

from memories.comparison import Comparison
from memories.ui.page_texts import vocabulary
from memories.ui.update_encoder import UpdateEncoder

STATIC = Path(__file__).parent.parent / "ui" / "static"
PREVIEW = STATIC / "preview.png"
TITLE = "Memory Playground"
DESCRIPTION = (
    "A chatbot remembers only what you send it again. Run one conversation through several LLM "
    "memories side by side, and see what each costs and forgets."
)
_IMPORT = re.compile(r'from "\./([\w-]+\.js)"')


def styles() -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted(STATIC.glob("*.css")))


def preview_tags(image: str = "", title: str = TITLE) -> str:
    tags = {"og:type": "website", "og:title": html.escape(title), "og:description": DESCRIPTION}
    tags |= {"og:image": image} if image else {}
    return (
        "".join(f'<meta property="{name}" content="{text}">' for name, text in tags.items())
        + f'<meta name="description" content="{DESCRIPTION}">'
        + '<meta name="twitter:card" content="summary_large_image">'
    )


def report(
    comparison: Comparison,
    language: str = "en",
    sweep: dict[str, Any] | None = None,
    lesson: dict[str, Any] | None = None,
    links: dict[str, str] | None = None,
) -> str:
    """`links` are those of a page of the static site."""
    links = links or {}
    update = UpdateEncoder(language).update(comparison, sweep=sweep, status={})
    data = json.dumps(
        {"vocabulary": vocabulary(language), "update": update, "lesson": lesson, "links": links},
        ensure_ascii=False,
    )
    modules = json.dumps({"imports": _modules("report.js", {})})
    start = 'import "report.js";'
    hashes = " ".join(
        f"'sha256-{_base64(hashlib.sha256(s.encode()).digest())}'" for s in (modules, start)
    )
    policy = (
        f"default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src data: {hashes}"
    )
    inert = data.replace("<", "\\u003c")  # no text can then close the script element
    return document(
        comparison.conversation.title or TITLE,
        language,
        f'<script type="application/json" id="data">{inert}</script>\n'
        f'<script type="importmap">{modules}</script>\n<script type="module">{start}</script>',
        head=f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        image=links.get("preview", ""),
    )


def document(
    title: str, language: str, scripts: str = "", head: str = "", body: str = "", image: str = ""
) -> str:
    return f"""<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
{head}
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{html.escape(title)}</title>
{preview_tags(html.escape(image), title)}
<style>{styles()}</style>
</head>
<body class="standalone">
<main id="playground">{body}</main>
{scripts}
</body>
</html>
"""


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """This module and all that it imports, each as a data address."""
    if name not in found:
        source = (STATIC / name).read_text("utf-8")
        found[name] = "data:text/javascript;base64," + _base64(
            _IMPORT.sub(r'from "\1"', source).encode()
        )
        for imported in _IMPORT.findall(source):
            _modules(imported, found)
    return found


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
