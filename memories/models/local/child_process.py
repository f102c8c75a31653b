"""Runs the engine in a child process, which keeps torch out of the server.

The process starts when it is needed, and ends when it is idle or another model takes its place.
"""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from contextvars import Context
from pathlib import Path
from weakref import WeakValueDictionary

import memories
from memories.errors import UnavailableError
from memories.models.local.protocol import Cancel, Deliver, Forget, Loading, Ready, Request, Update
from memories.phrases import Phrase

IDLE_SECONDS = 600

_runners: WeakValueDictionary[str, "ChildProcess"] = WeakValueDictionary()
_lock = threading.RLock()  # one for all, since starting a model ends any other


def runner_of(name: str) -> "ChildProcess":
    """All sessions share it."""
    with _lock:
        return _runners.setdefault(name, ChildProcess(name))


def forget_prefixes() -> None:
    with _lock:
        for runner in _runners.values():
            runner.send(Forget())


class ChildProcess:
    def __init__(self, name: str) -> None:
        self.name = name
        self.loading: Loading | None = None
        self.process: subprocess.Popen[bytes] | None = None
        self._calls: dict[str, Deliver] = {}
        self._idle: threading.Timer | None = None

    def start(self) -> None:
        with _lock:
            if self.process:
                return
            for other in list(_runners.values()):
                other.end(UnavailableError("Another local model has taken this one's place."))
            path = [str(Path(memories.__file__).parents[1]), os.environ.get("PYTHONPATH", "")]
            self.loading = Loading()
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "memories.models.local.worker", self.name],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # Threads that spin while they wait would take the cores that the page needs.
                env={"OMP_WAIT_POLICY": "PASSIVE", **os.environ}
                | {"PYTHONPATH": os.pathsep.join(filter(None, path))},
                start_new_session=True,  # Ctrl-C is for the parent
            )
            threading.Thread(target=self._listen, args=[self.process], daemon=True).start()

    def submit(self, request: Request, deliver: Deliver, context: Context) -> None:
        with _lock:
            self.start()
            self._calls[request.id] = deliver
            self.send(request)

    def release(self, request: Request) -> None:
        with _lock:
            if self._calls.pop(request.id, None):
                self.send(Cancel(request.id))
                self._restart_idle_timer()

    def stop_download(self) -> None:
        with _lock:
            if self.loading and self.loading.downloaded is not None and not self._calls:
                self.end()

    def send(self, command: Request | Cancel | Forget) -> None:
        if self.process and (pipe := self.process.stdin):
            with suppress(OSError):  # it has died, which `_listen` is about to report
                pipe.write(pickle.dumps(command))
                pipe.flush()

    def end(self, why: UnavailableError | None = None) -> None:
        with _lock:
            if self.process:
                self.process.kill()
            if self._idle:
                self._idle.cancel()
            for deliver in self._calls.values():
                deliver(why or UnavailableError("The local model was shut down."))
            self.process, self.loading, self._calls = None, None, {}

    def _listen(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdout
        failure = None
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                event = pickle.load(process.stdout)
                if self.process is not process:
                    break
                # No lock: a thread that holds it can be waiting for the child to read.
                match event:
                    case Update(request_id, result) if deliver := self._calls.get(request_id):
                        deliver(result)
                    case Loading():
                        self.loading = event
                    case Ready():
                        self.loading = None
                        self._restart_idle_timer()
                    case Phrase():
                        failure = UnavailableError.of(event)
        status = process.wait()
        with _lock, suppress(OSError), process:
            if self.process is process:
                self.end(failure or _crash(status))

    def _restart_idle_timer(self) -> None:
        def end_if_idle() -> None:
            with _lock:
                if self._idle is timer and not (self._calls or self.loading):
                    self.end()

        if self._idle:
            self._idle.cancel()
        self._idle = timer = threading.Timer(IDLE_SECONDS, end_if_idle)
        timer.daemon = True
        timer.start()


def _crash(status: int) -> UnavailableError:
    if status == -9:  # SIGKILL
        return UnavailableError(
            "The system ended the local model, most likely for lack of memory. Try a smaller one."
        )
    return UnavailableError("The local model crashed, with exit status {status}.", status=status)
