"""The local model as the page and the command line use it, in its child process."""

import json
import os
import signal
import subprocess
import sys
import threading
from hashlib import sha256

import psutil
import pytest
from huggingface_hub import constants

from memories.caches import forget_texts
from memories.cli import main
from memories.models.local import child_process
from tests.app.websites import Quiet, serving, website
from tests.support import ROOT, eventually
from tests.ui.conftest import Tab, make_router  # noqa: F401

LANES = ["buffer", "window:k=1"]


@pytest.fixture(scope="module")
def runner(tiny):
    """Its process serves one test after another, since starting it takes seconds."""
    runner = child_process.runner_of(str(tiny))
    yield runner
    runner.end()


@pytest.fixture
def tab(make_router):  # noqa: F811
    return Tab(make_router(), blank=True, lanes=LANES)


@pytest.fixture
def connected(tab, runner):
    tab.do("connect", provider="local", name=runner.name, reply_tokens=4)
    return tab


@pytest.fixture
def hub(tiny, tmp_path, monkeypatch):
    """Has the tiny model as some/model, and holds back the end of its weights until `go` is set."""
    files = {file.name: file.read_bytes() for file in tiny.iterdir()}
    files |= {"pytorch_model.bin": b"pickle", "modeling.py": b"code", "onnx/config.json": b"{}"}
    commit = "a" * 40

    class Handler(Quiet):
        def do_HEAD(self):
            path = self.path.partition("?")[0]
            listed = [
                {"rfilename": name, "path": name, "size": len(data), "type": "file", "oid": commit}
                for name, data in files.items()
            ]
            info = {"id": "some/model", "sha": commit, "siblings": listed}
            body = files.get(path.split("/", 5)[-1])
            body = body or json.dumps(listed if "/tree/" in path else info).encode()
            self.send_response(200 if "/some/model" in path else 404)
            if "/some/model" not in path:
                self.send_header("X-Error-Code", "RepoNotFound")
            self.send_header("X-Repo-Commit", commit)
            self.send_header("ETag", sha256(body).hexdigest())
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return body

        def do_GET(self):
            body = self.do_HEAD()
            if "/resolve/" in self.path:
                self.server.paths.append(self.path.split("/", 5)[-1])
            self.wfile.write(body[:-1000])
            if self.path.endswith(".safetensors"):
                self.server.go.wait(60)
            self.wfile.write(body[-1000:])

    with serving(Handler) as server:
        server.go = threading.Event()
        url, cache = f"http://127.0.0.1:{server.server_port}", str(tmp_path / "hub")
        monkeypatch.setenv("HF_ENDPOINT", url)
        monkeypatch.setenv("HF_HUB_CACHE", cache)
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", cache)
        yield server
        server.go.set()


def replies(tab):
    return [lane.steps[-1].reply for lane in tab.settle()]


def start_a_long_reply(tab, runner):
    tab.do("connect", provider="local", name=runner.name, reply_tokens=8000)
    tab.do("send", text="Go on for ever")
    eventually(lambda: all(lane.streaming for lane in tab.session.comparison.lanes))


def test_a_turn_reuses_its_prefix_until_texts_are_forgotten(connected):
    connected.say("I drive a tram in Porto. " * 10)
    connected.say("Where?")
    assert replies(connected)[0].usage[2] > 60
    forget_texts()
    connected.say("And when?")
    assert replies(connected)[0].usage[2] == 0


def test_no_stand_in_acknowledgement_reaches_the_model(tab, runner):
    """After a run of identical ones, a small model does nothing but acknowledge."""
    [buffer, _] = tab.say("I am Ada.", "I keep bees.")
    acknowledgement = buffer.steps[0].turn.assistant
    tab.do("connect", provider="local", name=runner.name, reply_tokens=4)
    [buffer, _] = tab.say("Who am I?")
    assert acknowledgement not in buffer.steps[-1].calls[0].context.text()
    assert {step.reply.model for step in buffer.steps} == {f"local:{runner.name}"}


def test_the_weather_tool_is_plainly_left_to_the_stand_in(connected):
    connected.session.change(toolkit="weather")
    [buffer, _] = connected.say("What's the weather in Paris?")
    assert buffer.steps[0].turn.tools
    assert "given no tools" in str(buffer.steps[0].note)


def test_stop_ends_a_reply_and_the_model_serves_the_next(connected, runner):
    start_a_long_reply(connected, runner)
    process = runner.process
    connected.do("stop")
    assert [lane.steps for lane in connected.settle()] == [[], []]
    connected.do("connect", provider="local", name=runner.name, reply_tokens=4)
    assert all(reply.usage[1] == 4 for reply in replies(connected))
    assert runner.process is process


def test_in_public_only_the_host_chooses(make_router, runner, set_env, tmp_path):  # noqa: F811
    router = make_router(public=True)
    visitor = Tab(router, blank=True, lanes=LANES)
    assert visitor.config["local"] is None
    for action, arguments in [("connect", {"provider": "local"}), ("download_size", {})]:
        assert "no local model" in visitor.ask(action, name=runner.name, **arguments)["error"]

    set_env("MEMORIES_HOST_MODEL", f"local:{runner.name}")
    assert "500" in visitor.ask("connect", provider="local", reply_tokens=501)["error"]
    for tab in (visitor, Tab(router, blank=True, lanes=LANES)):
        tab.do("connect", provider="local", name=str(tmp_path), reply_tokens=4)
        tab.say("The same words from two visitors")
        assert {(r.model, r.usage[2]) for r in replies(tab)} == {(f"local:{runner.name}", 0)}
    visitor.say("1 " * 3000)
    assert "context window of 4,096 tokens" in str(replies(visitor)[0].error)


def test_a_visitor_is_never_told_of_the_hosts_ollama(make_router, set_env):  # noqa: F811
    with website("") as ollama:
        set_env("OLLAMA_HOST", f"127.0.0.1:{ollama.server_port}")
        for public, asked in [(True, []), (False, ["/api/tags"])]:
            assert Tab(make_router(public), blank=True).do("find_ollama")["models"] == []
            assert ollama.paths == asked


def test_the_command_line_needs_no_key(runner, tmp_path, capsys):
    file = tmp_path / "chat.txt"
    file.write_text("User: I am Ada.\nUser: Who am I?")
    command = ["compare", str(file), "--memory", "buffer", "--model", f"local:{runner.name}"]
    assert main([*command, "--reply-tokens", "4", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["model"] == f"local:{runner.name}"
    assert main([*command, "--effort", "low"]) == 2
    assert "--effort does not apply" in capsys.readouterr().err
    assert main([*command[:-1], "local:not a/name/at all"]) == 2
    assert "neither a folder nor a name" in capsys.readouterr().err


def test_a_killed_model_is_named_in_the_lane(connected, runner):
    start_a_long_reply(connected, runner)
    os.kill(runner.process.pid, signal.SIGKILL)
    assert all("lack of memory" in str(reply.error) for reply in replies(connected))
    assert runner.process is None


def test_the_size_comes_first_then_progress_and_an_idle_model_is_freed(
    tab, runner, hub, tiny, monkeypatch
):
    size = sum(file.stat().st_size for file in tiny.iterdir())
    assert tab.do("download_size", name="some/model") == f"{size / 1e6:.1f} MB"
    assert "no public model" in tab.ask("connect", provider="local", name="no/such")["error"]
    assert hub.paths == []

    runner.start()
    replaced = runner.process
    tab.do("connect", provider="local", name="some/model", reply_tokens=4)
    eventually(lambda: replaced.poll() is not None)
    eventually(lambda: tab.session.connection.local_status()["downloaded"])
    assert 0 < tab.news()["parts"]["status"]["local_model"]["downloaded"] <= 1
    process = tab.session.connection.endpoint.runner.process
    tab.do("send", text="Hello")
    monkeypatch.setattr(child_process, "IDLE_SECONDS", 0.1)
    hub.go.set()
    assert {reply.model for reply in replies(tab)} == {"local:some/model"}
    assert sorted(hub.paths) == sorted(file.name for file in tiny.iterdir())
    assert tab.do("download_size", name="some/model") is None
    eventually(lambda: process.poll() is not None)


def test_the_child_ends_with_its_parent_and_keeps_torch_out_of_it(tiny):
    script = f"""
import os, sys
from memories.models.local.endpoint import LocalEndpoint
runner = LocalEndpoint({str(tiny)!r}).runner
runner.start()
print(runner.process.pid, "torch" in sys.modules, flush=True)
os._exit(0)"""
    output = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    child, has_torch = output.split()
    assert has_torch == "False"

    def has_ended():
        try:
            return psutil.Process(int(child)).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(has_ended)
