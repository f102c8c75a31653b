"""A ZeroGPU Space: the real `spaces` package, a Space's variables, and a stand-in for the scheduler."""

import json
import sys
from base64 import urlsafe_b64encode
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.app.websites import Quiet, serving
from tests.benchmarks.classroom import Visitor
from tests.server import Server, chromium
from tests.support import eventually


def token(name):
    return f"head.{urlsafe_b64encode(json.dumps({'user': name}).encode()).decode()}.signature"


class Scheduler(Quiet):
    def do_POST(self):
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        self.server.paths.append((address.path, query))
        status, body = 200, {"idle": True, "nvidiaIndex": 0, "nvidiaUUID": "", "allowToken": "a"}
        if address.path == "/schedule" and query.get("token") == token("spent"):
            status, body = 429, {"left": 0, "wait": 3600}
        if address.path == "/schedule" and query.get("token") == token("expired"):
            status = 401
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


@pytest.fixture(scope="module")
def scheduler():
    with serving(Scheduler) as server:
        yield server


@pytest.fixture(scope="module")
def space(tiny, scheduler, tmp_path_factory):
    folder = tmp_path_factory.mktemp("space")
    (folder / "cgroup").write_text("0::/space")
    with Server(
        folder,
        command=[sys.executable, "-m", "tests.local.zero_gpu_space"],
        SPACE_ID="someone/playground",
        SYSTEM="spaces",
        SPACES_ZERO_GPU="true",
        SPACES_ZERO_DEVICE_API_URL=f"http://127.0.0.1:{scheduler.server_port}",
        ZEROGPU_PROC_SELF_CGROUP_PATH=str(folder / "cgroup"),
        # `spaces` empties the first of these, and deletes model files that match the second.
        ZEROGPU_OFFLOAD_DIR=str(folder / "tensors"),
        ZEROGPU_MMAP_AUTOPRUNE_PATTERN=str(folder / "nothing"),
        OMP_NUM_THREADS="1",  # the CPU's thread pool does not survive the fork
        MEMORIES_HOST_MODEL=f"local:{tiny}",
    ) as server:
        assert scheduler.paths == [("/startup-report", {})]
        yield server


@pytest.fixture
def arrive(space, scheduler):
    visitors = []

    def connected(name, reply_tokens=4):
        visitors.append(visitor := Visitor(space))
        visitor.http.headers["X-IP-Token"] = token(name)
        visitor.act("new_chat")
        visitor.act("connect", provider="local", reply_tokens=reply_tokens)
        return visitor

    scheduler.paths.clear()
    yield connected
    for visitor in visitors:
        visitor.http.close()


def say(visitor, text):
    """The newest step of each lane, as the browser gets it."""
    visitor.act("send", text=text)
    visitor.watch()
    everything = visitor.post(json=visitor.address | {"fn_name": "watch", "data": visitor.identity})
    return [lane["steps"][-1] for lane in everything["lanes"].values()]


def calls(scheduler, path):
    return [query for asked, query in scheduler.paths if asked == path]


def test_each_visitors_lanes_run_on_that_visitors_quota(arrive, scheduler, tiny):
    visitors = [arrive("ada"), arrive("bo"), arrive("spent")]
    with ThreadPoolExecutor() as pool:
        ada, bo, spent = pool.map(say, visitors, ["I am Ada.", "I am Bo.", "I am Cy."])
    assert {step["reply"]["model"] for step in ada + bo} == {f"local:{tiny}"}
    assert ada[0]["reply"]["text"] != bo[0]["reply"]["text"]
    charged = sorted(query["token"] for query in calls(scheduler, "/schedule"))
    assert charged == sorted(map(token, ["ada", "bo", "spent"]))
    assert all("quota is used up" in step["note"] for step in spent)
    assert "Cy" in say(visitors[2], "What is my name?")[0]["reply"]["quote"]

    visitors[2].http.headers["X-IP-Token"] = token("the next day")
    assert say(visitors[2], "Hello again")[0]["reply"]["model"] == f"local:{tiny}"


def test_any_other_refusal_is_an_error_in_the_lane(arrive):
    assert "Expired ZeroGPU proxy token" in say(arrive("expired"), "Hello")[0]["error"]


def test_stop_gives_the_gpu_back(arrive, scheduler):
    visitor = arrive("ada", reply_tokens=8000)
    visitor.act("send", text="Go on for ever")
    eventually(lambda: calls(scheduler, "/schedule"))
    visitor.act("stop")
    assert eventually(lambda: calls(scheduler, "/release"), 10)[0]["fail"] == "false"


def test_the_page_passes_on_the_headers_that_the_hub_hands_it(space, scheduler):
    """The browser's requests to both hosts are answered here, and never leave it."""
    hub = f"""<iframe src="https://playground.hf.space/" width=1400 height=900></iframe><script>
      onmessage = ({{ data, source, ports }}) => data === "zerogpu-headers"
        ? ports[0].postMessage({{ "X-IP-Token": "{token("signed in")}" }})
        : source.postMessage(data, "*");
    </script>"""

    def answer(route):
        address = urlsplit(route.request.url)
        if address.hostname == "huggingface.co":
            route.fulfill(content_type="text/html", body=hub)
        elif address.hostname == "playground.hf.space":
            proxy = {"x-forwarded-host": address.hostname, "x-forwarded-proto": "https"}
            url, headers = space.url + address.path[1:], route.request.headers | proxy
            route.fulfill(response=route.fetch(url=url, headers=headers))
        else:
            route.abort()

    scheduler.paths.clear()
    with chromium() as browser:
        page = browser.new_page(reduced_motion="reduce")
        page.route("**", answer)
        page.goto("https://huggingface.co/spaces/someone/playground")
        frame = page.frame_locator("iframe")
        frame.get_by_role("button", name="New chat").click()
        frame.get_by_role("button", name="Use a real model").click()
        frame.get_by_text("on your own daily quota").wait_for()
        frame.get_by_label("Reply length").fill("4")
        frame.get_by_role("button", name="Apply").click()
        frame.locator("dialog").wait_for(state="detached")
        frame.locator("#message").fill("Hello")
        frame.locator("#message").press("Enter")
        frame.locator('.outcome[data-outcome="reply"]').first.wait_for()
        page.unroute_all(behavior="ignoreErrors")
    assert {query.get("token") for query in calls(scheduler, "/schedule")} == {token("signed in")}
