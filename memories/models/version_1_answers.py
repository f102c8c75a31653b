"""The keys under which format version 1 saved a model's answers: a hash of the prompt as it was
worded then. The wording is frozen here, so that those answers are found whatever ours becomes."""

from memories.conversation import Message, ModelChoice, Turn
from memories.models.saved_answers import fingerprint
from memories.models.summary_request import Rewrite
from memories.prompt_wording import GREETING, english_labels, translated
from memories.strategies import Memory

_HEADINGS = {
    "profile": "About the user:",
    "summary": "Summary:",
    "note": "Reference notes:",
    "retrieved": "Said earlier:",
}


def reply_key(model: ModelChoice, system: str, memory: Memory, turn: Turn, toolkit: str) -> str:
    with english_labels():  # they are shorter than Chinese ones, so more may have fitted
        context = memory.recall(turn.query)
    system = system.replace(translated(GREETING, "zh"), "You opened the conversation with: ", 1)
    lines = [system] if system else []
    for kind, heading in _HEADINGS.items():
        if texts := [piece.text for piece in context.pieces if piece.kind == kind]:
            lines += [heading, *texts]
    messages: list[Message] = [{"role": "system", "content": "\n".join(lines)}] if lines else []
    messages += [message for each in (*context.kept, turn) for message in each.messages()]
    return fingerprint([model.name, model.temperature, model.reply_tokens], messages, toolkit)


def rewrite_key(model: ModelChoice, rewrite: Rewrite) -> str:
    settings = [model.name, model.temperature, max(model.reply_tokens, 2 * rewrite.max_tokens)]
    return fingerprint(settings, [{"role": "user", "content": _prompt(rewrite)}], "")


def library_key(rewrite: Rewrite, turn: int) -> str:
    return fingerprint(_prompt(rewrite), turn)


def _prompt(rewrite: Rewrite) -> str:
    kind, words = rewrite.kind, rewrite.max_tokens * 2 // 3 + 1
    lines = [
        f"Update the {kind} with the new lines of conversation.",
        rewrite.instructions,
        f"Use the conversation's language and at most {words} words. Reply with the {kind} only.",
        f"Current {kind}:",
        rewrite.previous or "(empty)",
        "New lines:",
    ]
    return "\n".join([*lines, *(turn.text for turn in rewrite.turns)])
