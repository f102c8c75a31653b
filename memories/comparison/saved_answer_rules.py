"""Where a conversation's paid answers belong, and what of them may be kept or passed on."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from memories.conversation import Conversation, ModelChoice, Turn
from memories.models.completion import Completion
from memories.models.saved_answers import Entry, Slot, fingerprint
from memories.redaction import redact, redact_turn


def setting_of(conversation: Conversation) -> str:
    parts = conversation.system, conversation.greeting, conversation.notes, conversation.toolkit
    return fingerprint(*parts)


def model_settings(model: ModelChoice) -> str:
    return fingerprint(model.name, model.temperature, model.reply_tokens, model.effort)


def masked(completion: Completion) -> Completion:
    """A provider's own state can hold its reasoning in any form, so it is left out."""
    calls = redact_turn(Turn("", tools=completion.calls)).tools
    return replace(completion, text=redact(completion.text), calls=calls, state={})


def in_use(
    entries: Mapping[str, Entry], conversation: Conversation, lanes: Collection[str]
) -> dict[str, Entry]:
    """Those that these lanes show now. The others can repeat an earlier system prompt or a question
    asked on the side, which whoever passes the conversation on no longer sees."""
    if not (model := conversation.model):
        return {}
    now = (setting_of(conversation), model_settings(model))

    def is_shown(slot: Slot) -> bool:
        same = (slot.setting, slot.model) == now and slot.endpoint in ("", model.endpoint)
        return same and slot.lane in lanes and not slot.call.startswith("question")

    return {
        key: entry for key, entry in entries.items() if not entry.slot.lane or is_shown(entry.slot)
    }
