"""The page. Python computes and the browser draws. docs/gradio.md shows how to use these names."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from memories.ui.gradio_blocks import PlaygroundBlocks
    from memories.ui.gradio_component import playground
    from memories.ui.public_api import add_api

__all__ = ["PlaygroundBlocks", "add_api", "playground"]
_MODULES = {
    "PlaygroundBlocks": "gradio_blocks",
    "add_api": "public_api",
    "playground": "gradio_component",
}


def __getattr__(name: str) -> object:
    """Gradio takes seconds to import, so that waits until it is needed, and the models load meanwhile."""
    if name not in _MODULES:
        raise AttributeError(name)
    import_module("memories.ui.serve").preload_models()
    return getattr(import_module(f"memories.ui.{_MODULES[name]}"), name)
