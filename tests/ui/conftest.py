import asyncio
import json
import secrets

import pytest

from memories.stores import open_store
from memories.ui.desk import Desk
from memories.ui.host import Host
from tests.support import eventually

LOCAL = {"host": "127.0.0.1:7860"}


class Tab:
    """Talks to a Desk as the page's script does."""

    def __init__(self, desk, visitor=None, headers=LOCAL, lanes=None, **work):
        self.desk, self.headers = desk, headers
        self.identity = {"visitor": visitor or secrets.token_hex(24)}
        self.begin(work=work | ({"settings": {"lanes": lanes}} if lanes else {}))

    def begin(self, **arguments):
        self.welcome = self.do("begin", **arguments)
        self.identity["visit"] = self.welcome["visit"]
        self.visit = self.desk.visits[self.welcome["visit"]]

    @property
    def work(self):
        """The description, as the browser has it."""
        return json.loads(self.visit.work.described().model_dump_json())

    def after_a_restart(self, desk):
        return Tab(desk, self.identity["visitor"], **self.work)

    def reopened(self):
        return self.another(saved=self.work["saved"])

    def ask(self, action, **arguments):
        return self.desk.act(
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
        eventually(lambda: not self.visit.runner.busy)
        return self.visit.comparison.lanes

    def news(self):
        self.settle()
        return asyncio.run(self.desk.watch(self.identity))

    def another(self, **work):
        return Tab(self.desk, self.identity["visitor"], **work)

    @property
    def said(self):
        return [turn.user for turn in self.visit.conversation.turns]


@pytest.fixture
def make_desk(tmp_path):
    desks = []

    def make(public=False, url=f"sqlite:///{tmp_path}/saved.db"):
        host = Host(open_store(url))
        host.models.embedder.start().result()
        desks.append(Desk(host, public))
        return desks[-1]

    yield make
    for desk in desks:
        for visit in desk.visits.values():
            visit.close()
            eventually(lambda visit=visit: not visit.runner.busy)
        desk.host.store.close()


@pytest.fixture
def tab(make_desk):
    return Tab(make_desk(), blank=True, lanes=["buffer", "window:k=1", "summary"])
