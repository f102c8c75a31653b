"""The sentence-transformers model itself. These functions may run in a process of their own."""

import multiprocessing
import os
import signal
import threading
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

Vectors = NDArray[np.float32]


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


def encode(name: str, on_disk: bool, texts: list[str]) -> Vectors:
    vectors = _model(name, on_disk).encode(texts, batch_size=len(texts), show_progress_bar=False)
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
