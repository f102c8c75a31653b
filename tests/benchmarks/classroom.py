"""A class on one public server, over loopback HTTP. Each visitor makes the requests that the page does."""

import json
import os
import random
import secrets
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil
import requests

from tests.benchmarks import text
from tests.server import Server

SECONDS = int(os.environ.get("SECONDS_EACH", 180))
SIZES = [int(size) for size in os.environ.get("VISITORS", "50").split(",")]


class Visitor:
    def __init__(self, server):
        self.url, self.http = server.url + "gradio_api/component_server/", requests.Session()
        components = self.http.get(server.url + "config", timeout=60).json()["components"]
        page = next(each for each in components if each["type"] == "html")
        self.address = {"component_id": page["id"], "session_hash": secrets.token_hex(5)}
        self.identity, self.place = {"visitor": secrets.token_hex(24)}, {}
        self.turns, self.bytes = [], 0
        self.post(json=self.address | {"fn_name": "mount_scripts", "data": {}})
        self.identity["session"] = self.act("begin")["session"]
        self.watch()

    def post(self, **request):
        response = self.http.post(self.url, timeout=300, **request)
        self.bytes += len(response.content)
        reply = response.json()
        assert "error" not in reply, reply
        return reply

    def act(self, action, **arguments):
        data = self.identity | {"action": action, "arguments": arguments}
        return self.post(json=self.address | {"fn_name": "act", "data": data})["result"]

    def bring_in(self, chat):
        form = self.address | {
            "fn_name": "act",
            "request": json.dumps(self.identity | {"action": "import_chat"}),
        }
        self.post(data=form, files={"file": text.as_file(chat)})
        self.watch()

    def watch(self):
        while True:
            update = self.post(
                json=self.address | {"fn_name": "watch", "data": self.identity | self.place}
            )
            self.place = {"received": update["number"], "version": update["version"]}
            self.turns[update["turns"]["from"] :] = [
                turn["user"] for turn in update["turns"]["items"]
            ]
            assert not any(lane["crash"] for lane in update["lanes"].values())
            if not update["more"]:
                return


def attend(visitor, seed):
    chance, said, waits = random.Random(seed), list(visitor.turns), []  # after the opening chat
    begun = time.monotonic() + chance.uniform(0, 10)
    for turn in range(SECONDS // 10):
        time.sleep(max(begun + 10 * turn - time.monotonic(), 0))
        said.append(text.message("zh" if seed % 2 else "en", chance).strip())
        started = time.perf_counter()
        visitor.act("send", text=said[-1])
        visitor.watch()
        waits.append(time.perf_counter() - started)
        assert visitor.turns == said, "crosstalk"
    return waits


def memory_in_use(server):
    """Resident memory, of the server and any children."""
    parent = psutil.Process(server.process.pid)
    return sum(each.memory_info().rss for each in [parent, *parent.children()])


def run():
    for size in SIZES:
        with (
            tempfile.TemporaryDirectory() as folder,
            Server(Path(folder), MEMORIES_PUBLIC="1") as server,
        ):
            importer, *visitors = (Visitor(server) for _ in range(size + 1))
            with ThreadPoolExecutor(size) as pool:
                attending = [
                    pool.submit(attend, each, size * 1000 + at) for at, each in enumerate(visitors)
                ]
                time.sleep(10)
                started = time.perf_counter()
                importer.bring_in(text.conversation(2000))
                imported = time.perf_counter() - started
                waits = [wait for each in attending for wait in each.result()]
            print(
                f"{size} visitors for {SECONDS} s: median {np.median(waits):.2f} s, "
                f"p95 {np.percentile(waits, 95):.2f} s, "
                f"{memory_in_use(server) / 1e9:.2f} GB; the import took {imported:.0f} s"
            )
