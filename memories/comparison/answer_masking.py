"""Masking a conversation's paid answers along with it, so that none is paid for again."""

from collections.abc import Mapping
from dataclasses import replace

from memories.comparison.assistant import Assistant
from memories.comparison.comparison import Comparison
from memories.comparison.saved_answer_rules import masked, setting_of
from memories.conversation import Conversation
from memories.models.saved_answers import Entry, SavedAnswers, Slot, histories
from memories.redaction import redact
from memories.strategies import spec


def masked_answers(
    entries: Mapping[str, Entry], before: Conversation, after: Conversation
) -> dict[str, Entry]:
    """The answers to `before`, masked and tied to its masked form."""
    if not entries:
        return {}
    saved_answers = SavedAnswers(entries)
    if before.turns != after.turns and any(not entry.slot.lane for entry in entries.values()):
        # Version 1 saved answers under a hash of the unmasked prompt. A replay ties them to lanes.
        Comparison(
            before, Assistant(model=before.model, saved_answers=saved_answers), skips_unknown=True
        ).run(())
    old, new = histories(before.turns), histories(after.turns)
    settings = {setting_of(before): setting_of(after)}
    lanes = {
        spec.within_budget(lane, before.budget): spec.within_budget(its_mask, after.budget)
        for lane, its_mask in zip(before.lanes, after.lanes, strict=False)
        if spec.is_known(lane) and spec.is_known(its_mask)
    }

    def retied(slot: Slot) -> Slot:
        lane = lanes.get(slot.lane) or redact(slot.lane)
        setting = settings.get(slot.setting, slot.setting)
        return replace(slot, lane=lane, history=new[slot.turn], setting=setting)

    # A short number can be guessed from a hash of the text around it, so no such hash stays.
    kept = [
        Entry(retied(entry.slot), masked(entry.completion))
        for entry in saved_answers.entries(old).values()
        if entry.slot.lane or new[entry.slot.turn] == entry.slot.history
    ]
    return {entry.slot.key: entry for entry in kept}
