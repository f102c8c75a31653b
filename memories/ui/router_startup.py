"""Gives each running Gradio app its router, with a store and a thread that cleans up."""

import threading
import weakref
from collections.abc import Sequence
from pathlib import Path

import gradio as gr

from memories.models.embedder import default_embedder
from memories.settings import settings
from memories.stores import open_store
from memories.teaching import lessons
from memories.teaching.plugins import Plugin
from memories.ui.router import Router
from memories.ui.services import Services
from memories.ui.visitor_limits import PUBLIC_TTL, reachable_by_others

_routers: weakref.WeakKeyDictionary[gr.Blocks, Router] = weakref.WeakKeyDictionary()
_lock = threading.RLock()  # the first two requests must not start a router each


def router_of(blocks: gr.Blocks) -> Router:
    """Only a running app knows whether it is public, and a notebook can launch it again."""
    # After a reload only `server` is carried over. A mounted app has only `server_name`.
    server = getattr(blocks, "server", None)
    host = server.config.host if server else getattr(blocks, "server_name", "0.0.0.0")
    public = reachable_by_others(host, blocks.share)
    with _lock:
        router = _routers.get(blocks)
        if router is None:
            return start_router(blocks, public)
        router.public |= public
        return router


def start_router(
    blocks: gr.Blocks,
    public: bool,
    plugins: Sequence[Plugin] = (),
    lesson_files: Sequence[Path] = (),
) -> Router:
    extra = {path.stem: lessons.read(path) for path in lesson_files}
    ttl = settings().ttl
    store = open_store(ttl=PUBLIC_TTL if public and ttl is None else ttl)
    router = Router(Services(store, extra_lessons=extra, plugins=plugins), public)
    if earlier := _routers.get(blocks):
        earlier.sessions.stop()
    _routers[blocks] = router
    default_embedder().on_ready = _on_embedder_ready
    threading.Thread(target=router.sessions.clean_up_until_stopped, daemon=True).start()
    weakref.finalize(blocks, router.sessions.stop)
    return router


def _on_embedder_ready() -> None:
    for router in list(_routers.values()):
        router.sessions.on_embedder_ready()
