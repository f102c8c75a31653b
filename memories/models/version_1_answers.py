"""The keys under which format version 1 saved a model's answers: a hash of the prompt as it was
worded then. The wording is frozen here, so that those answers are found whatever ours becomes."""

from collections.abc import Iterator, Sequence

from memories.context import Piece
from memories.conversation import ModelChoice, Turn
from memories.models.saved_answers import fingerprint
from memories.models.summary_request import Rewrite
from memories.prompt_wording import GREETING, PROFILE_INSTRUCTIONS, english_labels, translated
from memories.strategies import Memory

CLOSE_CALL_TURNS = 200
_HEADINGS = {
    "profile": "About the user:",
    "summary": "Summary:",
    "note": "Reference notes:",
    "retrieved": "Said earlier:",
}
_INSTRUCTIONS = {
    PROFILE_INSTRUCTIONS: "List lasting facts about the user, one to a line, as `key: value`. "
    "When a value changes, replace it. With nothing to list, reply `-`."
}


def reply_keys(
    model: ModelChoice, system: str, memory: Memory, turn: Turn, toolkit: str
) -> Iterator[str]:
    """The likeliest first."""
    with english_labels():  # they are shorter than Chinese ones, so more may have fitted
        context = memory.recall(turn.query)
    system = system.replace(translated(GREETING, "zh"), "You opened the conversation with: ", 1)
    history = [message for each in (*context.kept, turn) for message in each.messages()]
    for pieces in _with_close_calls(context.pieces, memory):
        lines = [system] if system else []
        for kind, heading in _HEADINGS.items():
            if texts := [piece.text for piece in pieces if piece.kind == kind]:
                lines += [heading, *texts]
        opening = [{"role": "system", "content": "\n".join(lines)}] if lines else []
        settings = [model.name, model.temperature, model.reply_tokens]
        yield fingerprint(settings, opening + history, toolkit)


def _with_close_calls(pieces: Sequence[Piece], memory: Memory) -> Iterator[Sequence[Piece]]:
    """Version 1 rounded its vectors in another way, so a search may have filled one of its last
    places with another turn or message."""
    yield pieces
    retrieved = [piece for piece in pieces if piece.kind == "retrieved"]
    for last in sorted(retrieved, key=lambda piece: piece.score or 0)[:2]:
        rest = [piece for piece in pieces if piece is not last]
        for turn in memory.turns.last(CLOSE_CALL_TURNS):
            messages = [f"{speaker}: {words}" for speaker, words in turn.parts]
            for at, text in enumerate([turn.text, *messages]):
                other = Piece("retrieved", text, (turn.number,), position=0 if at < 2 else 10**9)
                yield sorted([*rest, other], key=lambda piece: (*piece.turns[:1], piece.position))


def rewrite_key(model: ModelChoice, rewrite: Rewrite) -> str:
    settings = [model.name, model.temperature, max(model.reply_tokens, 2 * rewrite.max_tokens)]
    return fingerprint(settings, [{"role": "user", "content": rewrite_prompt(rewrite)}], "")


def library_key(rewrite: Rewrite, turn: int) -> str:
    return fingerprint(rewrite_prompt(rewrite), turn)


def rewrite_prompt(rewrite: Rewrite) -> str:
    kind, words = rewrite.kind, rewrite.max_tokens * 2 // 3 + 1
    lines = [
        f"Update the {kind} with the new lines of conversation.",
        _INSTRUCTIONS.get(rewrite.instructions, rewrite.instructions),
        f"Use the conversation's language and at most {words} words. Reply with the {kind} only.",
        f"Current {kind}:",
        rewrite.previous or "(empty)",
        "New lines:",
    ]
    return "\n".join([*lines, *(turn.text for turn in rewrite.turns)])
