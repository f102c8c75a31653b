"""A static Space: every bundled scenario and lesson as a report, under an index."""

from html import escape
from pathlib import Path

from memories.comparison import Comparison
from memories.errors import PlaygroundError
from memories.export.report import document, report
from memories.phrases import LANGUAGES, say
from memories.teaching import lessons, scenarios

_README = """\
---
title: Memory Playground
sdk: static
app_file: index.html
short_description: See how an LLM's conversation memory works and forgets
---

Written by `memories site`.
"""


def write_site(folder: Path) -> None:
    readme = folder / "README.md"
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        ours = readme.exists() and "sdk: static" in readme.read_text("utf-8")
        if not ours:
            raise PlaygroundError(
                "{path} has other files in it. Choose an empty folder.", path=folder
            )
    folder.mkdir(parents=True, exist_ok=True)
    readme.write_text(_README, "utf-8")
    sections = "".join(_section(folder, language) for language in LANGUAGES)
    body = f'<div class="index"><h1>Memory Playground</h1><div>{sections}</div></div>'
    (folder / "index.html").write_text(document("Memory Playground", "en", body=body), "utf-8")


def _section(folder: Path, language: str) -> str:
    def entry(file: str, title: str, about: str, page: str) -> str:
        (folder / file).write_text(page, "utf-8")
        return f'<li><a href="{file}">{escape(title)}</a><p>{escape(about)}</p></li>'

    taught, shown = [], []
    for name, lesson in lessons.bundled(language).items():
        comparison = _played(Comparison(lesson.conversation(language)))
        text = lesson.as_asked() | lessons.as_taught(lesson, comparison, language)
        page = report(comparison, language, lesson=text)
        taught.append(entry(f"lesson-{name}.{language}.html", lesson.title, lesson.question, page))
    for name in scenarios.names():
        conversation = scenarios.load(name, language)
        page = report(_played(Comparison(conversation)), language)
        shown.append(entry(f"{name}.{language}.html", conversation.title, conversation.about, page))
    return (
        f'<section lang="{language}"><h2>{say("Lessons").render(language)}</h2><ol>{"".join(taught)}</ol>'
        f"<h2>{say('Scenarios').render(language)}</h2><ul>{''.join(shown)}</ul></section>"
    )


def _played(comparison: Comparison) -> Comparison:
    for lane in comparison.run().lanes:
        if lane.crash:
            raise PlaygroundError("A lane failed: {why}", why=lane.crash)
    return comparison
