"""Getting a model's files from the Hugging Face Hub, and never asking it for what is on disk."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from memories.errors import ModelError


def model_file(name: str, file: str) -> Path:
    """`name` is a folder or a model on the hub."""
    from huggingface_hub import hf_hub_download

    return _on_disk(name, file) or Path(hf_hub_download(name, file))


def model_folder(name: str, on_progress: Callable[[float], None]) -> Path:
    """Only what sentence-transformers needs: a repository often has its weights in many formats."""
    if weights := _on_disk(name, "model.safetensors"):
        return weights.parent
    from huggingface_hub import snapshot_download
    from tqdm.auto import tqdm

    class Progress(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            if self.unit == "B" and self.total:
                on_progress(min(self.n / self.total, 1))

    # The main weights come last, so that their presence vouches for the rest.
    fetch = partial(snapshot_download, name, tqdm_class=Progress)
    fetch(allow_patterns=["*.json", "*.txt", "*.model", "[0-9]_*"])
    folder = Path(fetch(allow_patterns=["*.safetensors"]))
    if not any(folder.glob("*.safetensors")):
        fetch(allow_patterns=["pytorch_model*.bin"])
    return folder


def not_loaded(what: object, name: str, error: Exception) -> ModelError:
    why = (str(error).strip() or type(error).__name__).splitlines()[0][:300]
    return ModelError("The {what} {name} could not be loaded: {why}", what=what, name=name, why=why)


def _on_disk(name: str, file: str) -> Path | None:
    if Path(name).is_dir():
        return Path(name).resolve() / file
    from huggingface_hub import constants, try_to_load_from_cache

    # Every download starts here. A huge timeout, set to mean "never", overflows in the hub's client.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, 86_400)
    cached = try_to_load_from_cache(name, file)
    return Path(cached) if isinstance(cached, str) else None
