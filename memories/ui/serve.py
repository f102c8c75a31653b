"""Starting the page, with the slow parts loading side by side."""

import gc
import os
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from memories.errors import ModelError
from memories.models.embedder import default_embedder
from memories.models.tokenizer import default_counter
from memories.settings import settings

if TYPE_CHECKING:
    from memories.teaching.plugins import Plugin


def serve(
    host: str | None = None,
    port: int | None = None,
    share: bool = False,
    lesson_files: Sequence[Path] = (),
    plugins: Sequence["Plugin"] = (),
) -> None:
    embedder = default_embedder()
    embedder.start()
    threading.Thread(target=_load_tokenizer, daemon=True).start()

    from memories.stores import open_store
    from memories.teaching import lessons
    from memories.ui import page, policy
    from memories.ui.desk import Desk
    from memories.ui.host import Host

    host = host or os.environ.get("GRADIO_SERVER_NAME") or "127.0.0.1"
    share = share or os.environ.get("GRADIO_SHARE", "").lower() == "true"
    public = policy.reachable_by_others(host, share)
    ttl = settings().ttl
    store = open_store(ttl=policy.PUBLIC_TTL if public and ttl is None else ttl)
    extra = {path.stem: lessons.read(path) for path in lesson_files}
    desk = Desk(Host(store, extra_lessons=extra, plugins=plugins), public)
    embedder.on_ready = desk.embedder_arrived
    # A thread that is replaying hands over sooner, so that short requests are not kept waiting.
    sys.setswitchinterval(0.001)
    # A replay keeps millions of small objects, and each full collection would stall every visitor.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    page.launch(desk, host, port, share)


def _load_tokenizer() -> None:
    with suppress(ModelError):  # each lane will say so
        default_counter()
