"""The sentence-transformers model itself. These functions may run in a process of their own."""

import multiprocessing
import os
import re
import signal
import threading
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

Vectors = NDArray[np.float32]


class Prefixes(NamedTuple):
    """What some models were trained to see before a question, and before what it searches."""

    query: str = ""
    document: str = ""


@cache
def _model(name: str, on_disk: bool) -> "SentenceTransformer":
    import torch
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    # bfloat16 is over twice as fast where the CPU computes in it, and slower where it does not.
    dtype = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
    # The device is named because ZeroGPU Spaces pretend to have CUDA.
    return SentenceTransformer(
        name, device="cpu", local_files_only=on_disk, model_kwargs={"dtype": dtype}
    )


def prefixes(name: str, on_disk: bool) -> Prefixes:
    prompts = _model(name, on_disk).prompts
    document = prompts.get("document") or prompts.get("passage") or prompts.get("corpus")
    declared = Prefixes(prompts.get("query") or "", document or "")
    # The E5 models give theirs in the model card alone.
    if not any(declared) and re.search(r"\be5-(?:small|base|large)(?!-instruct)", name.lower()):
        return Prefixes("query: ", "passage: ")
    return declared


def encode(name: str, on_disk: bool, texts: list[str]) -> Vectors:
    """The texts come with their prefixes, so the model is told to add none."""
    model = _model(name, on_disk)
    vectors = model.encode(texts, prompt="", batch_size=len(texts), show_progress_bar=False)
    return np.asarray(vectors, dtype=np.float32)


def set_up_process() -> None:
    # torch keeps a compiled kernel for each shape of batch, and chat brings new shapes without end.
    for setting in ("LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY"):
        os.environ.setdefault(setting, "64")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Even when the parent is killed outright."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
