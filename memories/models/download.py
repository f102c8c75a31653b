"""Getting a model's files from the Hugging Face Hub, and never asking it for what is on disk."""

import io
import json
import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from memories.errors import ModelError

HUB_SECONDS = 10
_CHAT_MODEL_FILE = re.compile(r"[\w.-]+\.(json|jinja|model)|merges\.txt|model[\w.-]*\.safetensors")


def model_file(name: str, file: str) -> Path:
    """`name` is a folder or a model on the hub."""
    from huggingface_hub import hf_hub_download

    return _on_disk(name, file) or Path(hf_hub_download(name, file))


def model_folder(name: str, on_progress: Callable[[float], None]) -> Path:
    """Only what sentence-transformers needs: a repository often has its weights in many formats."""
    if weights := _on_disk(name, "model.safetensors"):
        return weights.parent
    from huggingface_hub import snapshot_download

    # The main weights come last, so that their presence vouches for the rest.
    fetch = partial(snapshot_download, name, tqdm_class=_progress_bar(on_progress))
    fetch(allow_patterns=["*.json", "*.txt", "*.model", "[0-9]_*"])
    folder = Path(fetch(allow_patterns=["*.safetensors"]))
    if not any(folder.glob("*.safetensors")):
        fetch(allow_patterns=["pytorch_model*.bin"])
    return folder


def chat_model_folder(name: str, on_progress: Callable[[float], None]) -> Path:
    if folder := _whole_chat_model(name):
        return folder
    from huggingface_hub import snapshot_download

    files = _chat_model_files(name)
    weights = [file for file in files if file.endswith(".safetensors")]
    on_progress(0)
    # The weights come last, so that their presence vouches for the rest.
    snapshot_download(
        name, allow_patterns=list(files.keys() - weights), tqdm_class=_progress_bar(lambda _: None)
    )
    return Path(
        snapshot_download(name, allow_patterns=weights, tqdm_class=_progress_bar(on_progress))
    )


def bytes_to_download(name: str) -> int:
    """For a chat model. Nothing is downloaded to find that out."""
    if _whole_chat_model(name):
        return 0
    return sum(size for file, size in _chat_model_files(name).items() if not _on_disk(name, file))


def _whole_chat_model(name: str) -> Path | None:
    if Path(name).is_dir():
        _require_safetensors(name, (file.name for file in Path(name).iterdir()))
        return Path(name).resolve()
    from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

    try:
        validate_repo_id(name)
    except ValueError:
        raise ModelError(
            "“{name}” is neither a folder nor a name on Hugging Face.", name=name
        ) from None
    shards = {"model.safetensors"}
    if index := _on_disk(name, "model.safetensors.index.json"):
        shards = set(json.loads(index.read_bytes())["weight_map"].values())
    found = [_on_disk(name, file) for file in [*shards, "tokenizer_config.json", "config.json"]]
    return found[-1].parent if found[-1] and all(found) else None


def _chat_model_files(name: str) -> dict[str, int]:
    """Their sizes. A repository's code, its pickled weights and its other formats are left out."""
    from huggingface_hub import HfApi
    from huggingface_hub.errors import RepositoryNotFoundError

    try:
        listed = HfApi().model_info(name, files_metadata=True, timeout=HUB_SECONDS).siblings or []
    except RepositoryNotFoundError:
        raise ModelError("Hugging Face has no public model named {name}.", name=name) from None
    except Exception as error:  # the hub and the network share no base class
        raise ModelError(
            "Hugging Face could not be asked about {name}: {why}", name=name, why=_first_line(error)
        ) from None
    files = {f.rfilename: f.size or 0 for f in listed if _CHAT_MODEL_FILE.fullmatch(f.rfilename)}
    _require_safetensors(name, files)
    return files


def _require_safetensors(name: str, files: Iterable[str]) -> None:
    if not any(file.endswith(".safetensors") for file in files):
        raise ModelError("{name} has no weights in the safetensors format.", name=name)


def not_loaded(what: object, name: str, error: Exception) -> ModelError:
    why = error.phrase if isinstance(error, ModelError) else _first_line(error)
    return ModelError("The {what} {name} could not be loaded: {why}", what=what, name=name, why=why)


def _first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0][:300]


def _progress_bar(on_progress: Callable[[float], None]) -> Any:
    from tqdm.auto import tqdm

    class Progress(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            if self.unit == "B" and self.total:
                on_progress(min(self.n / self.total, 1))

    return Progress


def _on_disk(name: str, file: str) -> Path | None:
    if Path(name).is_dir():
        return Path(name).resolve() / file
    from huggingface_hub import constants, try_to_load_from_cache

    # Every download starts here. A huge timeout, set to mean "never", overflows in the hub's client.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, 86_400)
    cached = try_to_load_from_cache(name, file)
    return Path(cached) if isinstance(cached, str) else None
