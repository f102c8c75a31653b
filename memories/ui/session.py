"""One browser tab. Only its session changes the work on the page, or the steps of undo."""

import secrets
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from memories import limits
from memories.caches import forget_texts
from memories.comparison import Assistant, Comparison
from memories.comparison.answer_masking import masked_answers
from memories.comparison.saved_answer_rules import in_use
from memories.conversation import Conversation, common_start
from memories.errors import StoreError
from memories.formats import Chat
from memories.models.saved_answers import Entry
from memories.phrases import say
from memories.redaction import redacted
from memories.stores.conversation_log import ConversationLog
from memories.ui.autosave import Autosave
from memories.ui.lane_runner import LaneRunner
from memories.ui.model_connection import ModelConnection
from memories.ui.services import Services
from memories.ui.session_logs import SessionLogs
from memories.ui.session_state import CONTENT, Bundled, LessonProgress, Work
from memories.ui.sweep_job import SweepJob
from memories.ui.undo_history import UndoHistory
from memories.ui.update_stream import UpdateStream
from memories.ui.visitor_limits import Policy

UNWATCHED_SECONDS = 30  # with nobody there to stop it, a paid replay pauses


class Session:
    def __init__(self, services: Services, policy: Policy, visitor: str, language: str) -> None:
        self.id = secrets.token_urlsafe(24)
        self.services, self.policy, self.visitor = services, policy, visitor
        self.language = language
        self.lock = threading.Lock()  # one action at a time
        self.last_seen = time.monotonic()
        self._work = Work(Conversation(), self._new_autosave())
        self.history = UndoHistory()
        self.connection = ModelConnection()
        self.updates = UpdateStream(self)
        self.sweep = SweepJob(services.models, self.updates.notify)
        self.logs = SessionLogs(self.updates.notify)
        empty = Comparison(Conversation(), Assistant(services.models))
        self.runner = LaneRunner(empty, self.updates.notify, self._lane_finished)

    @property
    def work(self) -> Work:
        return self._work

    @property
    def comparison(self) -> Comparison:
        return self.runner.comparison

    @property
    def conversation(self) -> Conversation:
        return self.work.conversation

    @property
    def is_working(self) -> bool:
        return self.runner.busy or self.sweep.busy

    @property
    def idle_seconds(self) -> float:
        return time.monotonic() - self.last_seen

    def mark_seen(self) -> None:
        self.last_seen = time.monotonic()

    def resume(self, language: str) -> None:
        """After a reload or a language switch it goes on, with its undo steps and its key."""
        self.language = language
        self.join_other_tabs()
        if (work := self._in_language(self.work)) is not self.work:
            self._show(work)

    def forget_file(self) -> None:
        self.logs.keep(None)
        self._forget_texts()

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
        autosave = Autosave(log, answers) if log else self._new_autosave(answers)
        self._commit(Work(ready, autosave, bundled, lesson), write=masks_more or not log)

    def change(self, **changes: Any) -> None:
        """The one way that a conversation changes. All text is masked here, and it is saved
        before anything is shown."""
        work, before = self.work, self.conversation
        after = _titled(redacted(replace(before, **changes), already=before), before)
        if after == before:
            self._show(work, write=False)  # the endpoint may be another
            return
        is_own = _differ(before, after, *CONTENT, "title")
        work = replace(work, conversation=after, bundled=None if is_own else work.bundled)
        if after.redact and not before.redact:
            self._mask_answers(before, after)
            self._commit(work)
            self.history.forget()
            self._forget_texts()
        else:
            self._commit(work)

    def undo(self) -> None:
        self._return_to(self.history.undo(self.work))

    def redo(self) -> None:
        self._return_to(self.history.redo(self.work))

    def note_progress(self, **progress: object) -> None:
        if lesson := self.work.lesson:
            self._work = replace(self.work, lesson=lesson.model_copy(update=progress))
            self.updates.notify()

    def leave_lesson(self) -> None:
        """Its conversation stays on the page, as the visitor's own."""
        if self.work.lesson:
            self.history.record(self.work)
            self._show(replace(self.work, lesson=None, bundled=None))

    def new_chat(self) -> None:
        """The lanes stay. So do the settings, unless they came with a bundled conversation."""
        old, work = self.conversation, self.work
        if not (old.turns or old.facts or work.lesson or work.autosave.deleted):
            return
        kept = ("lanes", "budget", "context_limit", "pricing")
        fresh = Conversation(**{name: getattr(old, name) for name in kept})
        if not (work.bundled or work.lesson):
            fresh = replace(fresh, system=old.system, notes=old.notes, toolkit=old.toolkit)
        self.open(Chat(fresh, ""))

    def delete_saved(self, name: str) -> None:
        self.services.store.delete(self.visitor, name)
        for autosave in [self.work.autosave, *self.services.unsaved]:
            autosave.deleted |= (autosave.log.owner, autosave.log.name) == (self.visitor, name)
        if self.work.autosave.log.name == name:
            self.new_chat()
        self.history.forget(lambda work: work.autosave.log.name == name)
        self._forget_texts()

    def save_copy(self) -> None:
        """For a conversation that is still on this page, and was deleted in another tab."""
        self.open(Chat(self.conversation, "", saved_answers=self.work.autosave.answers()))
        self.history.forget(lambda work: work.autosave.deleted)

    def clear_undo(self) -> None:
        self.history.forget()

    def autosave_named(self, name: str) -> Autosave | None:
        """A saved conversation that this session has open, or had. A second `Autosave` for it would
        miss the answers that are still arriving, and take its writes for another tab's."""
        works = (self.work, *self.history.past, *self.history.future)
        return next((work.autosave for work in works if work.autosave.name == name), None)

    def reopen(self, autosave: Autosave) -> None:
        self._commit(Work(autosave.conversation, autosave), write=False)
        self.join_other_tabs()

    def answers_in_use(self) -> dict[str, Entry]:
        lanes = [lane.name for lane in self.comparison.lanes]
        return in_use(self.work.autosave.answers(), self.conversation, lanes)

    def join_other_tabs(self) -> bool:
        """Take in what another tab has saved. Returns whether that makes a difference."""
        work = self.work
        chat = work.autosave.from_another_tab()
        if chat or work.autosave.deleted:  # an undo here would wipe out what was done there
            self.history.forget(lambda step: step.autosave is work.autosave)
            self.updates.notify()
        if not chat:
            return False
        before, after = work.conversation, chat.conversation
        self._show(replace(work, conversation=after, bundled=None), write=False)
        return _differ(before, after, *CONTENT, "lanes", "redact")

    def clean_up(self) -> None:
        unwatched = self.idle_seconds > UNWATCHED_SECONDS
        if unwatched and self.runner.busy and self.comparison.assistant.pays:
            self.runner.play(paused=True)
        if self.work.autosave.behind:
            self.work.autosave.catch_up()
            self.updates.notify()

    def close(self) -> None:
        self.runner.play(paused=True)
        self.connection.disconnect()
        self.sweep.clear()
        self.logs.keep(None)
        if self.work.autosave.behind:
            self.services.unsaved.add(self.work.autosave)

    def _commit(self, work: Work, write: bool = True) -> None:
        self.policy.admit(work.conversation)
        will_be_saved = work.conversation.turns and (not work.bundled or work.conversation.model)
        if will_be_saved and not work.autosave.name:
            with suppress(StoreError):
                saved = len(self.services.store.heads(self.visitor))
                limits.check(saved + 1, self.policy.saved, say("Saved conversations"))
        before = self.work
        self._show(work, write)
        self.history.record(before)

    def _show(self, work: Work, write: bool = True) -> None:
        """Make this the work on the page, with no step of undo."""
        before, earlier, conversation = self.work, self.comparison, work.conversation
        if before.autosave is not work.autosave and before.autosave.behind:
            self.services.unsaved.add(before.autosave)
        if _differ(before.conversation, conversation, *CONTENT, "budget", "pricing"):
            self.sweep.clear()
        if conversation.redact and self.logs.mask():
            self._forget_texts()
        self._work = work
        work.autosave.follow(conversation, is_own=work.bundled is None)
        if write:
            work.autosave.save()

        same = common_start(before.conversation.turns, conversation.turns)
        if same < len(before.conversation.turns) and before.autosave is work.autosave:
            self.runner.stop_a_silent_call(same)
        assistant = self.connection.assistant_for(work, earlier)
        comparison = Comparison(conversation, assistant, earlier, skips_unknown=True)
        same_lanes = set(comparison.lanes) <= set(earlier.lanes) and not self.runner.paused
        self.runner.play_or_ask(comparison, same_lanes and len(conversation.turns) - 1 <= same)

    def _return_to(self, work: Work | None) -> None:
        if work is None:
            return
        present = self.work
        if work.autosave is not present.autosave:
            # It is another conversation, which another tab may have changed or deleted since.
            self._show(self._in_language(work), write=False)
            self.join_other_tabs()
            return
        if work.lesson and present.lesson:
            work = replace(work, lesson=present.lesson)  # a prediction is not taken back
        if work.conversation.redact and not present.conversation.redact:
            self._mask_answers(work.conversation, work.conversation)
            self.history.future.clear()  # it can hold what was typed while masking was off
        self._show(self._in_language(work))

    def _in_language(self, work: Work) -> Work:
        """A bundled conversation follows the page's language, unless answers to it were paid for."""
        if not work.bundled or work.autosave.name:
            return work
        bundled = self.services.bundled(work.bundled.name, self.language, bool(work.lesson))
        if bundled == work.bundled:
            return work
        changed = {name: getattr(work.conversation, name) for name in work.changed_settings()}
        return replace(work, conversation=replace(bundled.conversation, **changed), bundled=bundled)

    def _mask_answers(self, before: Conversation, after: Conversation) -> None:
        self.comparison.assistant.masks = True  # for the calls that are under way
        saved_answers = self.work.autosave.saved_answers
        saved_answers.replace_all(masked_answers(saved_answers.entries(), before, after))

    def _forget_texts(self) -> None:
        """After a deletion or masking, no cache and no encoder may keep the old text."""
        self.updates.reset()
        forget_texts()
        self.updates.notify()

    def _new_autosave(self, answers: Mapping[str, Entry] | None = None) -> Autosave:
        return Autosave(ConversationLog(self.services.store, self.visitor), answers)

    def _lane_finished(self) -> None:
        """A replay can tie answers to more lanes."""
        if self.comparison.assistant.pays:
            self.work.autosave.save_answers()


def _differ(one: Conversation, other: Conversation, *names: str) -> bool:
    return any(getattr(one, name) != getattr(other, name) for name in names)


def _titled(conversation: Conversation, before: Conversation) -> Conversation:
    """Until someone names it, a conversation goes by the start of its first message."""
    automatic = ("", *(turn.headline for turn in before.turns[:1]))
    if conversation.title not in automatic:
        return conversation
    return replace(conversation, title="".join(turn.headline for turn in conversation.turns[:1]))
