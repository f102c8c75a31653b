"""Where every request from a browser arrives. It finds the visit, and runs the action or waits
for news."""

import asyncio
import logging
import secrets
import threading
import time
import traceback
from collections.abc import Mapping
from contextlib import suppress

from pydantic import ValidationError

from memories.errors import LimitError, PlaygroundError, StoreError
from memories.phrases import LANGUAGES, Phrase, say
from memories.ui import loading, status
from memories.ui.actions import ACTIONS
from memories.ui.host import Host
from memories.ui.policy import Policy, Throttle, came_from_afar, public_policy
from memories.ui.updates import Json, UpdateEncoder
from memories.ui.visit import Visit

IDLE_SECONDS = 30 * 60
MOST_VISITS = 500
VISITS_EACH = 8
MOST_TURNS_HELD = 100_000  # over all public visits
MOST_UPLOADS = 20  # files that wait for someone to pick a chat from them
UPLOAD_SECONDS = 300
UNWATCHED_SECONDS = 30  # with nobody there to stop it, a paid replay pauses
QUIET_SECONDS = 20  # a watch that has no news returns after this long
GATHER_SECONDS = 0.1  # changes this close together travel as one update
MOST_TEXTS = 500_000  # after this many, a feed starts again and drops those no longer used

log = logging.getLogger("memories")


class Desk:
    def __init__(self, host: Host, public: bool) -> None:
        self.host, self.public = host, public
        self.visits: dict[str, Visit] = {}
        self._public_policy = public_policy()
        self._throttle = Throttle(burst=100, per_second=5)
        self._lock = threading.Lock()

    def policy_for(self, headers: Mapping[str, str]) -> Policy:
        return self._public_policy if self.public or came_from_afar(headers) else Policy()

    def act(self, request: Json, headers: Mapping[str, str]) -> Json:
        language = request["language"] if request.get("language") in LANGUAGES else "en"
        try:
            policy, visitor = self.policy_for(headers), str(request.get("visitor"))
            if request.get("action") == "begin":
                return {
                    "result": self._begin(policy, visitor, language, dict(request["arguments"]))
                }
            if not (visit := self._visit(request)) or visit.policy.public != policy.public:
                # What reopens may be newer than what the browser shows.
                action = ACTIONS.get(str(request.get("action")))
                return {"gone": True} | ({"stale": True} if action and action.by_position else {})
            return {"result": self._run(visit, str(request.get("action")), request["arguments"])}
        except PlaygroundError as error:
            return {"error": error.phrase.render(language)}
        except Exception as error:
            return {"error": _unexpected(error).render(language)}

    def _run(self, visit: Visit, name: str, arguments: Json) -> object:
        if name not in ACTIONS:
            raise PlaygroundError("There is no such action.")
        action = ACTIONS[name]
        if visit.policy.public:
            self._throttle.take(visit.visitor, action.cost)
            if name in ("import_chat", "pick_chat", "open_saved", "save_copy"):
                self._make_room()
            picking = sum(
                bool(each.upload) for each in list(self.visits.values()) if each is not visit
            )
            if name == "import_chat" and picking >= MOST_UPLOADS:
                raise LimitError("The playground is full. Try again in a minute.")
        if action.interrupts:
            return action.run(visit, **arguments)
        # The browser sends one action at a time, so nobody honest ever waits here for long.
        if not visit.lock.acquire(timeout=1):
            raise LimitError("That was too much at once. Wait a few seconds.")
        try:
            if visit.join_other_tabs() and action.by_position:
                raise PlaygroundError(
                    "Another tab changed this conversation. It is up to date now; try again."
                )
            return action.run(visit, **arguments)
        finally:
            visit.lock.release()

    def _begin(self, policy: Policy, visitor: str, language: str, arguments: Json) -> Json:
        if not 32 <= len(visitor) <= 64 or not visitor.isalnum():
            raise PlaygroundError("There is no such action.")
        if policy.public:
            self._throttle.take(visitor, 5)
            self._make_room()
        # After a reload or a language switch the visit goes on, with its undo steps and its key.
        ticket = str(arguments.get("resumes"))
        visit, problem = self._visit({"visit": ticket, "visitor": visitor}), None
        if visit and visit.policy == policy:
            with visit.lock:
                visit.language = language
                visit.join_other_tabs()
                if (work := loading.in_language(visit, visit.work)) is not visit.work:
                    visit.show(work)
        else:
            visit, ticket = Visit(self.host, policy, visitor, language), secrets.token_urlsafe(24)
            problem = loading.begin(visit, dict(arguments.get("work") or {}))
            self._add(ticket, visit)
        return loading.welcome(visit) | {"visit": ticket, "problem": problem}

    def _add(self, ticket: str, visit: Visit) -> None:
        with self._lock:
            self.visits[ticket] = visit
            own = [each for each in self.visits.values() if each.visitor == visit.visitor]
        for oldest in sorted(own, key=lambda each: each.seen)[:-VISITS_EACH]:
            self._end(oldest)

    def _visit(self, request: Json) -> Visit | None:
        visit = self.visits.get(str(request.get("visit")))
        if visit is None or visit.visitor != request.get("visitor"):
            return None
        visit.seen = time.monotonic()
        return visit

    async def watch(self, request: Json) -> Json:
        """Wait for news, and return all of it. A browser keeps one such request open while
        anything is under way."""
        if not (visit := self._visit(request)):
            return {"gone": True}
        if visit.policy.public and request.get("received") != visit.updates_sent:
            try:  # it asks for everything again
                self._throttle.take(visit.visitor, 3)
            except LimitError:
                return {"later": True}
        started = time.monotonic()
        while status.expects_more(visit) and (waited := time.monotonic() - started) < QUIET_SECONDS:
            if _moment(visit) != request.get("moment") and (
                waited > GATHER_SECONDS or not status.is_working(visit)
            ):
                break
            await asyncio.sleep(0.002 if waited < GATHER_SECONDS else 0.03)
        return await asyncio.to_thread(self._news, visit, request.get("received"))

    def _news(self, visit: Visit, received: object) -> Json:
        with visit.feed_lock:
            if fresh := received != visit.updates_sent or len(visit.feed) > MOST_TEXTS:
                visit.feed = UpdateEncoder(visit.language)
            visit.updates_sent += 1
            # Read first: whatever happens while the update is built must count as news again.
            ahead = {"moment": _moment(visit), "more": status.expects_more(visit)}
            update = visit.feed.update(
                visit.comparison,
                status=status.status(visit),
                work=visit.work.described().model_dump(),
                sweep=visit.sweep and dict(visit.sweep),
            )
            return update | ahead | {"fresh": fresh, "number": visit.updates_sent}

    def embedder_arrived(self) -> None:
        """Replies that were read by words alone are read again."""
        for visit in list(self.visits.values()):
            visit.runner.redo(lambda step: step.provisional)
            visit.runner.play(paused=visit.runner.paused)

    def keep_house(self, stopped: threading.Event) -> None:
        purged = 0.0
        while not stopped.wait(1):
            self.tidy()
            if time.monotonic() - purged > 600 or not purged:
                purged = time.monotonic()
                with suppress(StoreError):
                    self.host.store.purge()

    def tidy(self) -> None:
        for visit in list(self.visits.values()):
            unseen = time.monotonic() - visit.seen
            if time.monotonic() - visit.uploaded > UPLOAD_SECONDS:
                visit.upload = []
            if unseen > UNWATCHED_SECONDS and visit.runner.busy and visit.comparison.assistant.pays:
                visit.runner.play(paused=True)
            if unseen > IDLE_SECONDS:
                self._end(visit)
            elif visit.work.saving.behind:
                visit.work.saving.catch_up()
                visit.touch()
        for saving in list(self.host.unsaved):
            saving.catch_up()
            if not saving.behind:
                self.host.unsaved.discard(saving)

    def _make_room(self) -> None:
        """Visits that have gone quiet give way. Their conversations are saved, and reopen."""
        visits = sorted(self.visits.copy().values(), key=lambda visit: -visit.seen)
        while (
            len(visits) >= MOST_VISITS
            or sum(len(v.conversation.turns) for v in visits) > MOST_TURNS_HELD
        ):
            if time.monotonic() - visits[-1].seen < 60:
                raise LimitError("The playground is full. Try again in a minute.")
            self._end(visits.pop())

    def _end(self, visit: Visit) -> None:
        with self._lock:
            self.visits = {
                ticket: each for ticket, each in self.visits.items() if each is not visit
            }
        visit.close()


def _moment(visit: Visit) -> str:
    return f"{visit.version} {status.embedder_status(visit)}"


def _unexpected(error: Exception) -> Phrase:
    """An error's own text can quote its input, a key included, so it is neither logged nor shown."""
    if isinstance(error, ValidationError):
        return say(
            "The value for {name} is not allowed.", name=str(error.errors()[0]["loc"][0])[:40]
        )
    log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return say("Something went wrong ({kind}). Nothing was lost.", kind=type(error).__name__)
