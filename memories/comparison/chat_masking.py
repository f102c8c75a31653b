"""Masking a chat that was read from a file, with the model's answers that came with it."""

from dataclasses import replace

from memories.comparison.answer_masking import masked_answers
from memories.formats import Chat
from memories.redaction import redacted


def masked(chat: Chat, redact: bool) -> Chat:
    """It is masked if asked, or if the file itself says so."""
    before = chat.conversation
    if not (redact or before.redact):
        return chat
    after = redacted(replace(before, redact=True))
    answers = chat.saved_answers and masked_answers(chat.saved_answers, before, after)
    return replace(chat, conversation=after, saved_answers=answers)
