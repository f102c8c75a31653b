"""What a visitor could say next. These are only prompts for a person, and nothing is scored by them."""

import re
from collections.abc import Iterator

from memories.conversation import Conversation
from memories.language.statements import statements
from memories.language.words import fold, is_chinese
from memories.phrases import Phrase, say

SHOWN = 3
TURNS_READ = 50  # the early ones, which are the first to be forgotten

# By the key of what the user said of themselves, in either language.
_QUESTIONS = {
    ("name", "名字"): say("What's my name?"),
    ("age", "年龄"): say("How old am I?"),
    ("home", "住处"): say("Where do I live?"),
    ("job",): say("What is my job?"),
    ("employer",): say("Where do I work?"),
    ("allergic to", "过敏"): say("What am I allergic to?"),
    ("likes", "喜欢"): say("What do I like?"),
    ("dislikes", "不喜欢"): say("What do I dislike?"),
}


def suggestions(conversation: Conversation, language: str) -> list[str]:
    """In the conversation's language, or in this one while it is empty."""
    turns = conversation.turns
    if not turns:
        return [say("Hi, my name is Sam.").render(language)]
    language = "zh" if is_chinese(turns[-1].user) else "en"
    asked = {fold(turn.user) for turn in turns[-TURNS_READ:]}

    def not_yet_asked(questions: list[str]) -> list[str]:
        return [each for each in dict.fromkeys(questions) if fold(each) not in asked]

    specific = [fact.question for fact in conversation.facts if len(fact.question) <= 60]
    specific = specific or [each.render(language) for each in _about_the_user(conversation)]
    general = [say("What do you know about me?"), say("What did I say first?")]
    rest = not_yet_asked([each.render(language) for each in general])
    return (not_yet_asked(specific)[: SHOWN - 1] + rest)[:SHOWN]


def _about_the_user(conversation: Conversation) -> Iterator[Phrase]:
    for turn in conversation.turns[:TURNS_READ]:
        for key in (each.key for each in statements(turn.user[:500])):
            if known := [question for keys, question in _QUESTIONS.items() if key in keys]:
                yield known[0]
            elif re.search(
                rf"{re.escape(key)}(?:'?s name|(?: is)? (?:called|named)|叫)", turn.user
            ):
                yield say("What is my {thing} called?", thing=key)
            else:
                yield say("What is my {thing}?", thing=key)
