"""The pages of docs/ as HTML, for the page's Docs dialog and for the static site."""

import re
from collections.abc import Callable
from functools import cache
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt

from memories.errors import PlaygroundError


def docs_folder(package: Path) -> Path:
    """An installed package has its own copy. A clone has them beside the package."""
    return package / "docs" if (package / "docs").is_dir() else package.parent / "docs"


FOLDER = docs_folder(Path(__file__).parents[1])


@cache
def titles() -> dict[str, str]:
    """Each page's name, with its first line."""
    pages = sorted(FOLDER.glob("*.md"))
    return {path.stem: path.read_text("utf-8").partition("\n")[0].lstrip("# ") for path in pages}


def page(name: str) -> str:
    if name not in titles():
        raise PlaygroundError("The manual has no such page.")
    source = re.sub(r"<!--.*?-->", "", (FOLDER / f"{name}.md").read_text("utf-8"))
    html = MarkdownIt("js-default").render(source).replace("&lt;br&gt;", "<br>")
    html = re.sub(
        r'<a href="(?!https?:)([^"#]*)(#[^"]*)?">(.*?)</a>', _link(name), html, flags=re.S
    )
    html = html.replace('<a href="http', '<a target="_blank" href="http')
    html = re.sub(r"<(h[23])>(.*?)<", lambda h: f'<{h[1]} id="{_anchor(h[2])}">{h[2]}<', html)
    others = (f'<a href="{file_name(key)}">{escape(title)}</a>' for key, title in titles().items())
    return f"<nav>{''.join(others)}</nav>{html}"


def file_name(name: str) -> str:
    return f"manual-{name}.html"


def _link(current: str) -> Callable[[re.Match[str]], str]:
    def rewritten(link: re.Match[str]) -> str:
        """A link to a file outside the manual is left as its text."""
        name = link[1].removesuffix(".md") or current
        return (
            f'<a href="{file_name(name)}{link[2] or ""}">{link[3]}</a>'
            if name in titles()
            else link[3]
        )

    return rewritten


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
