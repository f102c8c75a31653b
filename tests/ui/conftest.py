import asyncio
import json
import secrets

import pytest

from memories.stores import open_store
from memories.ui.router import Router
from memories.ui.services import Services
from tests.support import eventually

LOCAL = {"host": "127.0.0.1:7860"}


class Tab:
    """Talks to a Router as the page's script does."""

    def __init__(self, router, visitor=None, headers=LOCAL, lanes=None, **work):
        self.router, self.headers = router, headers
        self.identity = {"visitor": visitor or secrets.token_hex(24)}
        self.begin(work=work | ({"settings": {"lanes": lanes}} if lanes else {}))

    def begin(self, **arguments):
        self.config = self.do("begin", **arguments)
        self.identity["session"] = self.config["session"]
        self.session = self.router.sessions.find(self.config["session"], self.identity["visitor"])

    @property
    def work(self):
        """The description, as the browser has it."""
        return json.loads(self.session.work.described().model_dump_json())

    def after_a_restart(self, router):
        return Tab(router, self.identity["visitor"], **self.work)

    def reopened(self):
        return self.another(saved=self.work["saved"])

    def ask(self, action, **arguments):
        return self.router.act(
            self.identity | {"action": action, "arguments": arguments}, self.headers
        )

    def do(self, action, **arguments):
        reply = self.ask(action, **arguments)
        assert "result" in reply, reply
        return reply["result"]

    def say(self, *texts):
        for text in texts:
            self.do("send", text=text)
        return self.settle()

    def settle(self):
        eventually(lambda: not self.session.runner.busy)
        return self.session.comparison.lanes

    def news(self):
        self.settle()
        return asyncio.run(self.router.watch(self.identity))

    def another(self, **work):
        return Tab(self.router, self.identity["visitor"], **work)

    @property
    def said(self):
        return [turn.user for turn in self.session.conversation.turns]


@pytest.fixture
def make_router(tmp_path):
    routers = []

    def make(public=False, url=f"sqlite:///{tmp_path}/saved.db"):
        services = Services(open_store(url))
        services.models.embedder.start().result()
        routers.append(Router(services, public))
        return routers[-1]

    yield make
    for router in routers:
        for session in router.sessions.all():
            session.close()
            eventually(lambda session=session: not session.runner.busy)
        router.services.store.close()


@pytest.fixture
def tab(make_router):
    return Tab(make_router(), blank=True, lanes=["buffer", "window:k=1", "summary"])
