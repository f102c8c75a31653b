"""Where a conversation's paid answers belong, and masking them along with it."""

from collections.abc import Mapping
from dataclasses import replace

from memories.conversation import Conversation, Turn
from memories.models.completion import Completion
from memories.models.journal import Entry, Slot, fingerprint, histories
from memories.redaction import redact, redact_turn
from memories.strategies import spec


def setting_of(conversation: Conversation) -> str:
    parts = conversation.system, conversation.greeting, conversation.notes, conversation.toolkit
    return fingerprint(*parts)


def masked(completion: Completion) -> Completion:
    calls = redact_turn(Turn("", tools=completion.calls)).tools
    return replace(completion, text=redact(completion.text), calls=calls)


def masked_answers(
    entries: Mapping[str, Entry], before: Conversation, after: Conversation
) -> dict[str, Entry]:
    """The answers to a conversation, masked and tied to its masked form, so that none is paid for
    again. Those to another system prompt or to deleted turns go."""
    if not entries:
        return {}
    old, new = histories(before.turns), histories(after.turns)
    lanes = {
        spec.within_budget(lane, before.budget): spec.within_budget(its_mask, after.budget)
        for lane, its_mask in zip(before.lanes, after.lanes, strict=False)
        if spec.is_known(lane) and spec.is_known(its_mask)
    }

    def retied(slot: Slot) -> Slot | None:
        if old[slot.turn :][:1] != [slot.history]:
            return None
        if not slot.lane:  # its key is a hash of the text, which only an untouched turn still has
            return slot if new[slot.turn] == slot.history else None
        if slot.setting != setting_of(before):
            return None
        lane = lanes.get(slot.lane) or redact(slot.lane)
        return replace(slot, lane=lane, history=new[slot.turn], setting=setting_of(after))

    slots = ((retied(entry.slot), entry.completion) for entry in entries.values())
    return {slot.key: Entry(slot, replace(masked(done), state={})) for slot, done in slots if slot}
