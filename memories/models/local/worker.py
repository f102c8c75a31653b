"""The child process: it downloads and loads one model, and then serves its parent over pipes."""

import os
import pickle
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue

from memories.models.download import chat_model_folder, not_loaded
from memories.models.local.protocol import Cancel, Forget, Loading, Ready, Request
from memories.phrases import say

Command = Request | Cancel | Forget


def main(name: str) -> None:
    pipe = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not get into the pipe
    lock = threading.Lock()  # files download in threads of their own
    commands: SimpleQueue[Command] = SimpleQueue()
    threading.Thread(target=_listen, args=[commands], daemon=True).start()

    def send(event: object) -> None:
        with lock, suppress(BrokenPipeError):
            pipe.write(pickle.dumps(event))
            pipe.flush()

    try:
        folder = chat_model_folder(name, lambda share: send(Loading(share)))
        send(Loading())
        from memories.models.local.engine import Engine
        from memories.models.local.loading import load

        engine = Engine(load(folder))
    except Exception as error:  # the hub, the network and transformers share no base class
        send(not_loaded(say("local model"), name, error).phrase)
        os._exit(1)
    send(Ready())
    while True:
        while not (engine.busy and commands.empty()):
            match commands.get():
                case Request() as request:
                    engine.add(request)
                case Cancel(request_id):
                    engine.remove(request_id)
                case Forget():
                    engine.forget()
        for update in engine.step():
            send(update)


def _listen(commands: SimpleQueue[Command]) -> None:
    """However the parent ends, its end of the pipe closes, and this process goes with it."""
    try:
        while True:
            commands.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
