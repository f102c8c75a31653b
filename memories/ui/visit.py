"""One browser tab: its work, the lanes that play it, and the key if one was given."""

import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

from memories import limits
from memories.caches import forget_texts
from memories.comparison import Assistant, Comparison
from memories.comparison.comparison import CALLS_WITHOUT_ASKING
from memories.comparison.masking import masked_answers
from memories.comparison.paid_answers import in_use
from memories.conversation import Conversation, ModelChoice, common_start
from memories.errors import StoreError
from memories.formats import Chat, Found
from memories.models.endpoint import Endpoint
from memories.models.saved_answers import Entry
from memories.phrases import say
from memories.redaction import redacted
from memories.stores.conversation_log import ConversationLog
from memories.ui.autosave import Autosave
from memories.ui.host import Host
from memories.ui.lane_runner import LaneRunner, paced
from memories.ui.policy import Policy
from memories.ui.undo_history import UndoHistory
from memories.ui.updates import UpdateEncoder
from memories.ui.work import CONTENT, Bundled, LessonProgress, Work


class Visit:
    def __init__(self, host: Host, policy: Policy, visitor: str, language: str) -> None:
        self.host, self.policy, self.visitor, self.language = host, policy, visitor, language
        self.lock = threading.RLock()  # one action at a time
        self.seen = time.monotonic()
        self.version = 0
        self.feed, self.feed_lock, self.updates_sent = UpdateEncoder(language), threading.Lock(), 0
        self.work = Work(Conversation(), self.new_saving())
        self.history = UndoHistory()
        self.connection: tuple[ModelChoice, Endpoint] | None = None
        self.calls_asked: int | None = None  # a paid replay that waits for a yes
        self.sweep: dict[str, Any] | None = None
        self.upload: list[Found] = []  # a file with several chats, until one is picked
        self.uploaded = 0.0
        self._versions = count(1)
        self.runner = LaneRunner(
            Comparison(Conversation(), Assistant(host.models)), self.touch, self._lane_finished
        )

    @property
    def comparison(self) -> Comparison:
        return self.runner.comparison

    @property
    def conversation(self) -> Conversation:
        return self.work.conversation

    def touch(self) -> None:
        self.version = next(self._versions)

    def new_saving(self, answers: Mapping[str, Entry] | None = None) -> Autosave:
        return Autosave(ConversationLog(self.host.store, self.visitor), answers)

    def open(
        self,
        chat: Chat,
        log: ConversationLog | None = None,
        bundled: Bundled | None = None,
        lesson: LessonProgress | None = None,
    ) -> None:
        """Put another conversation on the page. A saved one, which comes with its log, opens as
        it was saved. Any other takes on the masking and the model that are in use."""
        conversation = chat.conversation
        if not log:
            conversation = replace(
                conversation, redact=conversation.redact or self.conversation.redact
            )
            # What a lesson claims was measured with the built-in stand-ins.
            if self.comparison.assistant.pays and not (lesson or conversation.model):
                conversation = replace(conversation, model=self.conversation.model)
        ready = _titled(redacted(conversation), Conversation())
        # A conversation that was saved with masking on can have text that only today's rules hide.
        masks_more = ready.redact and (not log or ready != conversation)
        answers = (
            masked_answers(chat.saved_answers, conversation, ready)
            if masks_more
            else chat.saved_answers
        )
        saving = Autosave(log, answers) if log else self.new_saving(answers)
        self.upload = []
        self._commit(Work(ready, saving, bundled, lesson), write=masks_more or not log)

    def change(self, **changes: Any) -> None:
        """The one way that a conversation changes. All text is masked here, and it is saved
        before anything is shown."""
        work, before = self.work, self.conversation
        after = _titled(redacted(replace(before, **changes), already=before), before)
        if after == before:
            self.show(work, write=False)  # the endpoint may be another
            return
        is_own = _differ(before, after, *CONTENT, "title")
        work = replace(work, conversation=after, bundled=None if is_own else work.bundled)
        if after.redact and not before.redact:
            self.mask_answers(before, after)
            self._commit(work)
            self.history.forget()
            self.forget_texts()
        else:
            self._commit(work)

    def mask_answers(self, before: Conversation, after: Conversation) -> None:
        self.comparison.assistant.masks = True  # for the calls that are under way
        saved_answers = self.work.saving.saved_answers
        saved_answers.replace_all(masked_answers(saved_answers.entries(), before, after))

    def held(self, name: str) -> Autosave | None:
        """A saved conversation that this visit has open, or had. A second `Autosave` for it would
        miss the answers that are still arriving, and take its writes for another tab's."""
        works = (self.work, *self.history.past, *self.history.future)
        return next((work.saving for work in works if work.saving.name == name), None)

    def reopen(self, saving: Autosave) -> None:
        self._commit(Work(saving.conversation, saving), write=False)
        self.join_other_tabs()

    def answers_in_use(self) -> dict[str, Entry]:
        lanes = [lane.name for lane in self.comparison.lanes]
        return in_use(self.work.saving.answers(), self.conversation, lanes)

    def show(self, work: Work, write: bool = True) -> None:
        """Make this the work on the page, with no step of undo."""
        before, earlier, conversation = self.work, self.comparison, work.conversation
        if before.saving is not work.saving and before.saving.behind:
            self.host.unsaved.add(before.saving)
        if _differ(before.conversation, conversation, *CONTENT, "budget"):
            self.sweep = None
        self.work = work
        work.saving.follow(conversation, is_own=work.bundled is None)
        if write:
            work.saving.save()

        same = common_start(before.conversation.turns, conversation.turns)
        if same < len(before.conversation.turns) and before.saving is work.saving:
            self._stop_a_silent_call(same)
        comparison = Comparison(conversation, self._assistant(work), earlier, skips_unknown=True)
        same_lanes = set(comparison.lanes) <= set(earlier.lanes) and not self.runner.paused
        self.play(comparison, cheap=same_lanes and len(conversation.turns) - 1 <= same)

    def play(self, comparison: Comparison, cheap: bool = False) -> None:
        assistant = comparison.assistant
        calls = comparison.calls_needed(paced) if assistant.pays and not cheap else 0
        self.calls_asked = calls if calls > CALLS_WITHOUT_ASKING else None
        if assistant.endpoint:
            assistant.endpoint.try_again()
        self.runner.play(comparison, paused=self.calls_asked is not None)

    def join_other_tabs(self) -> bool:
        """Take in what another tab has saved. Returns whether that makes a difference."""
        work = self.work
        chat = work.saving.from_another_tab()
        if chat or work.saving.deleted:  # an undo here would wipe out what was done there
            self.history.forget(lambda step: step.saving is work.saving)
            self.touch()
        if not chat:
            return False
        before, after = work.conversation, chat.conversation
        self.show(replace(work, conversation=after, bundled=None), write=False)
        return _differ(before, after, *CONTENT, "lanes", "redact")

    def forget_texts(self) -> None:
        """After a deletion or masking, no cache and no feed may keep the old text."""
        with self.feed_lock:
            self.updates_sent = -1  # no browser has had this one, so the next starts afresh
            self.feed = UpdateEncoder(self.language)
        forget_texts()

    def close(self) -> None:
        self.runner.play(paused=True)
        self.connection = self.sweep = None
        if self.work.saving.behind:
            self.host.unsaved.add(self.work.saving)

    def _commit(self, work: Work, write: bool = True) -> None:
        self.policy.admit(work.conversation)
        will_be_saved = work.conversation.turns and (not work.bundled or work.conversation.model)
        if will_be_saved and not work.saving.name:
            with suppress(StoreError):
                saved = len(self.host.store.heads(self.visitor))
                limits.check(saved + 1, self.policy.saved, say("Saved conversations"))
        before = self.work
        self.show(work, write)
        self.history.record(before)

    def _assistant(self, work: Work) -> Assistant:
        """A new one makes every lane replay, so the present one stays wherever it can."""
        model, present = work.conversation.model, self.comparison.assistant
        wanted = replace(
            present,
            model=model,
            endpoint=self._endpoint_for(model),
            saved_answers=work.saving.saved_answers,
            masks=work.conversation.redact,
            waits_for_embedder=False,
        )
        unchanged = wanted.endpoint is present.endpoint and vars(wanted) == vars(present)
        same_masking = self.comparison.conversation.redact == work.conversation.redact
        return present if unchanged and same_masking else wanted

    def _endpoint_for(self, model: ModelChoice | None) -> Endpoint | None:
        """A key is spent only on the model that it was given for."""
        if not (model and self.connection):
            return None
        chosen, endpoint = self.connection
        return endpoint if (model.name, model.endpoint) == (chosen.name, chosen.endpoint) else None

    def _stop_a_silent_call(self, turns_kept: int) -> None:
        """A turn that is sent again should not wait behind an endpoint that hangs. A reply that is
        arriving may finish, since a redo would otherwise pay for it again."""
        endpoint, lanes = self.comparison.assistant.endpoint, self.comparison.lanes
        still_wanted = any(len(lane.steps) < turns_kept and not lane.crash for lane in lanes)
        arriving = any(lane.streaming and lane.streaming[1] for lane in lanes)
        if endpoint and not (still_wanted or arriving):
            endpoint.stop()

    def _lane_finished(self) -> None:
        """A replay can tie answers to more lanes."""
        if self.comparison.assistant.pays:
            self.work.saving.save_answers()


def _differ(one: Conversation, other: Conversation, *names: str) -> bool:
    return any(getattr(one, name) != getattr(other, name) for name in names)


def _titled(conversation: Conversation, before: Conversation) -> Conversation:
    """Until someone names it, a conversation goes by the start of its first message."""
    automatic = ("", *(turn.headline for turn in before.turns[:1]))
    if conversation.title not in automatic:
        return conversation
    return replace(conversation, title="".join(turn.headline for turn in conversation.turns[:1]))
