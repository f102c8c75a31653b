"""The real app in a process of its own, and a real browser."""

import os
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
from playwright.sync_api import sync_playwright

from tests.support import ROOT, eventually, free_port, listening, program


class Server:
    def __init__(self, folder, *arguments, command=None, cwd=ROOT, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self.log = folder / f"server-{self.port}.log"
        self._command = [*(command or [sys.executable, "app.py"]), *arguments]
        self._cwd = cwd
        self._environment = {
            **os.environ,
            "GRADIO_SERVER_PORT": str(self.port),
            "GRADIO_TEMP_DIR": str(folder / "gradio"),
            "MEMORIES_STORE": f"sqlite:///{folder}/saved.db",
            "OLLAMA_HOST": f"127.0.0.1:{self.port}",  # not a developer's own Ollama
            **environment,
        }

    def __enter__(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self._command, cwd=self._cwd, env=self._environment, stdout=log, stderr=log
            )
        eventually(lambda: listening(self.port) or self.process.poll() is not None, 120)
        assert self.process.poll() is None, self.log.read_text()
        return self

    def __exit__(self, *_):
        with suppress(psutil.NoSuchProcess):  # `gradio app.py` runs the app as its child
            for child in psutil.Process(self.process.pid).children(recursive=True):
                child.kill()
        self.process.kill()
        self.process.wait()


@contextmanager
def chromium():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )
        yield browser
        browser.close()
