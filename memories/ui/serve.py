"""Starting the page from the command line, with the slow parts loading side by side."""

import gc
import threading
from argparse import Namespace
from contextlib import suppress
from functools import cache

from memories import ui
from memories.errors import PlaygroundError
from memories.models.embedder import default_embedder
from memories.models.local import zero_gpu
from memories.models.tokenizer import default_counter
from memories.settings import settings


def serve(options: Namespace) -> None:
    if (demo := options.demo) is None:
        with ui.PlaygroundBlocks() as demo:
            ui.playground()
            ui.add_api()
    if not demo.dev_mode:  # a reload must be able to free what it replaces
        # A replay keeps millions of small objects, and each full collection would stall everyone.
        gc.freeze()
        gc.set_threshold(50_000, 20, 100)
    demo.launch(
        server_name=options.host,
        server_port=options.port,
        share=options.share or None,
        plugins=options.plugins,
        lesson_files=options.lesson,
    )


@cache
def preload_models() -> None:
    with suppress(PlaygroundError):  # a bad setting is reported at the launch
        if settings().zero_gpu:
            zero_gpu.runner()  # first, since `spaces` forks as it is imported
        default_embedder().start()
    threading.Thread(target=_load_tokenizer, daemon=True).start()


def _load_tokenizer() -> None:
    with suppress(PlaygroundError):  # each lane will say so
        default_counter()
