"""A static Space: every bundled scenario and lesson as a report, under an index."""

import shutil
from html import escape
from pathlib import Path

from memories.comparison import Comparison
from memories.errors import PlaygroundError
from memories.export import docs_html
from memories.export.report import DESCRIPTION, PREVIEW, TITLE, document, report
from memories.phrases import LANGUAGES, say
from memories.teaching import lessons, scenarios

LOCAL = "http://127.0.0.1:7860"
_README = """\
---
title: Memory Playground
sdk: static
app_file: index.html
short_description: See how an LLM's conversation memory works and forgets
---

Written by `memories site`.
"""


def write_site(folder: Path, playground: str = LOCAL, address: str = "") -> None:
    """`playground` is where challenges can be played, and `address` where the site will be."""
    if not all(each.startswith(("http://", "https://")) for each in (playground, address or LOCAL)):
        raise PlaygroundError("An address must start with http:// or https://.")
    readme = folder / "README.md"
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        ours = readme.exists() and "sdk: static" in readme.read_text("utf-8")
        if not ours:
            raise PlaygroundError(
                "{path} has other files in it. Choose an empty folder.", path=folder
            )
    folder.mkdir(parents=True, exist_ok=True)
    readme.write_text(_README, "utf-8")
    shutil.copy(PREVIEW, folder)
    preview = f"{address.rstrip('/')}/{PREVIEW.name}".lstrip("/")
    links = {"index": "index.html", "docs": docs_html.file_name("page"), "preview": preview}

    def write(file: str, title: str, body: str) -> None:
        page = document(title, "en", body=f'<div class="index">{body}</div>', image=preview)
        (folder / file).write_text(page, "utf-8")

    for name, title in docs_html.titles().items():
        body = f'<a href="index.html">{TITLE}</a><div class="manual">{docs_html.page(name)}</div>'
        write(docs_html.file_name(name), title, body)
    sections = "".join(_section(folder, language, links, playground) for language in LANGUAGES)
    opening = (
        f'<h1>{TITLE}</h1><p class="note">{DESCRIPTION} <a href="{links["docs"]}">Docs</a></p>'
    )
    picture = f'<a href="{scenarios.names()[0]}.en.html"><img src="{PREVIEW.name}" alt="The first scenario"></a>'
    write(
        "index.html",
        TITLE,
        f'<div class="headline">{opening}</div>{picture}<div class="pair">{sections}</div>',
    )


def _section(folder: Path, language: str, links: dict[str, str], playground: str) -> str:
    def entry(file: str, title: str, about: str, page: str) -> str:
        (folder / file).write_text(page, "utf-8")
        return f'<li><a href="{file}">{escape(title)}</a><p>{escape(about)}</p></li>'

    taught, shown = [], []
    files = [_lesson_file(name, language) for name in lessons.bundled(language)]
    for old, name in scenarios.merged_lessons().items():
        title, file = lessons.bundled(language)[name].title, _lesson_file(name, language)
        redirect = f'<meta http-equiv="refresh" content="0; url={file}">'
        page = document(
            title, language, head=redirect, body=f'<a href="{file}">{escape(title)}</a>'
        )
        (folder / _lesson_file(old, language)).write_text(page, "utf-8")
    for at, (name, lesson) in enumerate(lessons.bundled(language).items()):
        comparison = _played(Comparison(lesson.conversation(language)))
        text = lesson.as_asked() | lessons.as_taught(lesson, comparison, language)
        live = f"{playground.rstrip('/')}/?lesson={name}&lang={language}"
        own = links | {"next": "".join(files[at + 1 : at + 2]), "live": live}
        page = report(comparison, language, lesson=text, links=own)
        taught.append(entry(files[at], lesson.title, lesson.question, page))
    for name in scenarios.names():
        conversation = scenarios.load(name, language)
        page = report(_played(Comparison(conversation)), language, links=links)
        shown.append(entry(f"{name}.{language}.html", conversation.title, conversation.about, page))
    return (
        f'<section lang="{language}"><h2>{say("Lessons").render(language)}</h2><ol>{"".join(taught)}</ol>'
        f"<h2>{say('Scenarios').render(language)}</h2><ul>{''.join(shown)}</ul></section>"
    )


def _lesson_file(name: str, language: str) -> str:
    return f"lesson-{name}.{language}.html"


def _played(comparison: Comparison) -> Comparison:
    for lane in comparison.run().lanes:
        if lane.crash:
            raise PlaygroundError("A lane failed: {why}", why=lane.crash)
    return comparison
