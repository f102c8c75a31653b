"""The conversation that a command is about, or all the conversations of a file."""

import sys
from argparse import Namespace
from pathlib import Path

from memories import formats, limits
from memories.comparison.chat_masking import masked
from memories.formats import Chat, Found
from memories.phrases import Phrase, say
from memories.redaction import redact
from memories.teaching import scenarios

TITLES_SHOWN = 20


def tell(phrase: Phrase, options: Namespace) -> None:
    """On standard error, so that standard output holds only the result."""
    print(printable(phrase.render(options.language)), file=sys.stderr)


def fail_with(problems: list[Phrase], options: Namespace) -> int:
    """Returns the exit code."""
    sys.stdout.flush()  # in a CI log, the reason for a failure then comes last
    for problem in problems:
        tell(problem, options)
    return int(bool(problems))


def find(options: Namespace) -> list[Found]:
    path = Path(options.source)
    if options.source == "-":
        return formats.find_chats(sys.stdin.buffer.read(limits.FILE_BYTES + 1))
    if path.exists() and not (path.is_dir() and options.source in scenarios.names()):
        limits.check(path.stat().st_size, limits.FILE_BYTES, say("Bytes in the file"))
        return formats.find_chats(path.read_bytes())
    bundled = Chat(scenarios.load(options.source, options.language), "")
    return [Found("", lambda: bundled)]


def load(options: Namespace) -> Chat:
    found = find(options)
    if len(found) > 1 and options.chat is None:
        _list_chats(found, options)
    read = formats.choose(found, 1 if options.chat is None else options.chat)
    for phrase in read.account() if read.format else ():
        tell(phrase, options)
    chat = masked(read, options.redact)
    if count := len(read.conversation.facts) - len(chat.conversation.facts):
        tell(say("Left out: {count} fact(s) with a masked answer.", count=count), options)
    return chat


def _list_chats(found: list[Found], options: Namespace) -> None:
    tell(
        say(
            "The file holds {count} conversations. This is the first; --chat N picks another.",
            count=len(found),
        ),
        options,
    )
    for number, each in enumerate(found[:TITLES_SHOWN], 1):
        if title := redact(each.title) if options.redact else each.title:
            print(f"  {number}. {printable(title)}", file=sys.stderr)
    if "all" in options:
        tell(say("--all takes all of them."), options)


def printable(text: str) -> str:
    """Control characters in a file must not reach the terminal as commands."""
    return "".join(character if character.isprintable() else " " for character in text)
