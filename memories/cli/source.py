"""The conversation that a command is about."""

import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from memories import formats, limits
from memories.formats import Chat
from memories.phrases import Phrase, say
from memories.redaction import redacted
from memories.teaching import scenarios


def tell(phrase: Phrase, options: Namespace) -> None:
    """On standard error, so that standard output holds only the result."""
    print(printable(phrase.render(options.language)), file=sys.stderr)


def load(options: Namespace) -> Chat:
    path = Path(options.source)
    if options.source == "-":
        chat = _read(sys.stdin.buffer.read(limits.FILE_BYTES + 1), options)
    elif path.exists() and not (path.is_dir() and options.source in scenarios.names()):
        limits.check(path.stat().st_size, limits.FILE_BYTES, say("Bytes in the file"))
        chat = _read(path.read_bytes(), options)
    else:
        chat = Chat(scenarios.load(options.source, options.language), "")
    conversation = chat.conversation
    conversation = redacted(replace(conversation, redact=conversation.redact or options.redact))
    if masked := len(chat.conversation.facts) - len(conversation.facts):
        tell(say("Left out: {count} fact(s) with a masked answer.", count=masked), options)
    answers = chat.saved_answers
    if conversation.redact and answers:
        from memories.comparison.answer_masking import masked_answers

        answers = masked_answers(answers, chat.conversation, conversation)
    return replace(chat, conversation=conversation, saved_answers=answers)


def _read(data: bytes, options: Namespace) -> Chat:
    found = formats.find_chats(data)
    if len(found) > 1 and options.chat is None:
        tell(
            say(
                "The file holds {count} conversations. This is the first; --chat N picks another.",
                count=len(found),
            ),
            options,
        )
        for number, each in enumerate(found[:20], 1):
            if each.title:
                print(f"  {number}. {printable(each.title)}", file=sys.stderr)
    chat = formats.choose(found, 1 if options.chat is None else options.chat)
    for phrase in chat.account():
        tell(phrase, options)
    return chat


def printable(text: str) -> str:
    """Control characters in a file must not reach the terminal as commands."""
    return "".join(character if character.isprintable() else " " for character in text)
