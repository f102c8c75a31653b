"""Where every request from the page arrives. It finds the session, and runs the action or waits
for an update."""

import logging
import traceback
from collections.abc import Mapping

from pydantic import ValidationError

from memories.errors import LimitError, PlaygroundError
from memories.phrases import LANGUAGES, Phrase, say
from memories.ui import open_conversation
from memories.ui.actions import ACTIONS
from memories.ui.services import Services
from memories.ui.session import Session
from memories.ui.session_registry import SessionRegistry
from memories.ui.update_encoder import Json
from memories.ui.visitor_limits import Policy, Throttle, is_remote, public_policy

log = logging.getLogger("memories")


class Router:
    def __init__(self, services: Services, public: bool) -> None:
        self.services, self.public = services, public
        self.sessions = SessionRegistry(services)
        self._public_policy = public_policy()
        self._throttle = Throttle()

    def _policy_for(self, headers: Mapping[str, str]) -> Policy:
        return self._public_policy if self.public or is_remote(headers) else Policy()

    def act(self, request: Json, headers: Mapping[str, str]) -> Json:
        language = request["language"] if request.get("language") in LANGUAGES else "en"
        name, visitor = str(request.get("action")), str(request.get("visitor"))
        try:
            policy, arguments = self._policy_for(headers), dict(request["arguments"])
            if name == "begin":
                return {"result": self._begin(policy, visitor, language, arguments)}
            session = self.sessions.find(request.get("session"), visitor)
            if not session or session.policy.public != policy.public:
                # What reopens may be newer than what the browser shows.
                stale = name in ACTIONS and ACTIONS[name].by_position
                return {"gone": True} | ({"stale": True} if stale else {})
            return {"result": self._run(session, name, arguments)}
        except Exception as error:
            return {"error": explain(error).render(language)}

    async def watch(self, request: Json) -> Json:
        """A browser keeps one such request open while anything is under way."""
        if not (session := self.sessions.find(request.get("session"), request.get("visitor"))):
            return {"gone": True}
        if session.policy.public and request.get("received") != session.updates.sent:
            try:  # it asks for everything again
                self._throttle.take(session.visitor, 3)
            except LimitError:
                return {"later": True}
        return await session.updates.next(request.get("received"), request.get("version"))

    def _run(self, session: Session, name: str, arguments: Json) -> object:
        if not (action := ACTIONS.get(name)):
            raise PlaygroundError("There is no such action.")
        if session.policy.public:
            self._throttle.take(session.visitor, action.cost)
            if name in ("import_chat", "pick_chat", "open_saved", "save_copy"):
                self.sessions.make_room(uploader=session if name == "import_chat" else None)
        if action.interrupts:
            return action.run(session, **arguments)
        # The browser sends one action at a time, so nobody honest ever waits here for long.
        if not session.lock.acquire(timeout=1):
            raise LimitError("That was too much at once. Wait a few seconds.")
        try:
            if session.join_other_tabs() and action.by_position:
                raise PlaygroundError(
                    "Another tab changed this conversation. It is up to date now; try again."
                )
            return action.run(session, **arguments)
        finally:
            session.lock.release()

    def _begin(self, policy: Policy, visitor: str, language: str, arguments: Json) -> Json:
        if not 32 <= len(visitor) <= 64 or not visitor.isalnum():
            raise PlaygroundError("There is no such action.")
        if policy.public:
            self._throttle.take(visitor, 5)
            self.sessions.make_room()
        session, problem = self.sessions.find(arguments.get("resumes"), visitor), None
        if session and session.policy == policy:
            with session.lock:
                session.resume(language)
        else:
            session = Session(self.services, policy, visitor, language)
            problem = open_conversation.begin(session, dict(arguments.get("work") or {}))
            self.sessions.add(session)
        return open_conversation.page_config(session) | {"session": session.id, "problem": problem}


def explain(error: Exception) -> Phrase:
    """An unexpected error's text can quote its input, a key included, so it is neither logged nor shown."""
    if isinstance(error, PlaygroundError):
        return error.phrase
    if isinstance(error, ValidationError):
        name = str(error.errors()[0]["loc"][0])[:40]
        return say("The value for {name} is not allowed.", name=name)
    log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return say("Something went wrong ({kind}). Nothing was lost.", kind=type(error).__name__)
