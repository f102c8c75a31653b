"""Running a sentence-transformers model on ONNX Runtime, from the copy that onnx_export.py makes."""

import json
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import numpy as np
from platformdirs import user_cache_path

from memories.models.saved_answers import fingerprint
from memories.models.tokenizer import load_tokenizer

EXPORT_VERSION = 1  # raise it when onnx_export.py writes something else
CHARACTERS_PER_TOKEN = 40  # at the very most, so the rest of a long text need not be tokenized

Role = Literal["query", "document"]


@dataclass(frozen=True)
class Encoder:
    """It takes one text at a time. That needs no padding, and since int8 scales each input as a
    whole, it is also what keeps a text's vector independent of any other text."""

    session: Any
    tokenizer: Any
    prefix: str  # what the model was trained to see before a text in this role
    max_tokens: int  # it reads no further
    special_tokens: bool

    def __call__(self, text: str) -> Any:
        start = self.prefix + text[: self.max_tokens * CHARACTERS_PER_TOKEN]
        tokens = self.tokenizer.encode(start, add_special_tokens=False)
        marks = self.tokenizer.num_special_tokens_to_add(False) * self.special_tokens
        tokens.truncate(self.max_tokens - marks)
        ids = self.tokenizer.post_process(tokens, add_special_tokens=self.special_tokens).ids
        return self.session.run(None, {"ids": np.array(ids or [0], np.int64)})[0][0]


def open_session(graph: Path) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # it runs in the caller's thread, which frees the GIL
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


def load_encoders(name: str, source: Path) -> tuple[Path, dict[Role, Encoder]]:
    """The folder of the export, and its encoders. It is made if it is missing or damaged."""
    # A snapshot from the hub never changes, but a folder of one's own can.
    files = sorted(source.rglob("*")) if Path(name).is_dir() else []
    state = [(str(file), file.stat().st_size, file.stat().st_mtime) for file in files]
    folder = _cache_folder() / fingerprint(EXPORT_VERSION, str(source), state)
    if folder.exists():
        with suppress(Exception):  # JSON, the tokenizer and ONNX Runtime share no base class
            return folder, _read(folder, source)
        shutil.rmtree(folder, ignore_errors=True)
    # In a child process, so that torch's import time, memory and OpenMP stay out of this one.
    child = subprocess.run(
        [sys.executable, "-m", "memories.models.onnx_export", name, source, folder],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if child.returncode:
        raise RuntimeError(child.stdout.strip() or f"its export ended with {child.returncode}")
    return folder, _read(folder, source)


def _read(folder: Path, source: Path) -> dict[Role, Encoder]:
    session = cache(open_session)
    encoders = {}
    for role, its in json.loads((folder / "encoders.json").read_bytes()).items():
        own = folder / f"{role}-tokenizer.json"
        tokenizer = load_tokenizer(own if own.exists() else source / "tokenizer.json")
        encoders[role] = Encoder(session(folder / its.pop("graph")), tokenizer, **its)
    return encoders


def _cache_folder() -> Path:
    with suppress(OSError):
        folder = user_cache_path("memory-playground", appauthor=False, ensure_exists=True)
        with TemporaryDirectory(dir=folder):
            return folder
    return Path(_until_exit().name)  # a read-only home only makes each start slower


_until_exit = cache(TemporaryDirectory[str])
