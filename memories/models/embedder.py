"""Text to unit vectors, each text embedded once."""

import hashlib
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from memories.errors import ModelError
from memories.models.download import model_folder, not_loaded
from memories.models.onnx_encoder import Encoder, Role, load_encoders
from memories.phrases import Phrase, say
from memories.settings import settings

if TYPE_CHECKING:
    from langchain_core.embeddings import Embeddings

CACHED_VECTORS = 100_000  # 150 MB at 384 dimensions
EMBEDDER_TOKENS = 120  # about as far as the default model reads
THREADS = min(os.cpu_count() or 1, 8)

Vectors = NDArray[np.float32]


class Embedder:
    def __init__(self) -> None:
        # By digest, so that a deleted chat's text is gone while everyone's vectors stay.
        self._cache: LRUCache[bytes, Vectors] = LRUCache(CACHED_VECTORS)
        self._lock = threading.Condition()

    def documents(self, texts: Sequence[str]) -> Vectors:
        return self._vectors("document", texts)

    def queries(self, texts: Sequence[str]) -> Vectors:
        return self._vectors("query", texts)

    def query(self, text: str) -> Vectors:
        vector: Vectors = self.queries([text])[0]
        return vector

    def _vectors(self, role: Role, texts: Sequence[str]) -> Vectors:
        keys = {text: self._key(role, text) for text in texts}
        with self._lock:
            found = {text: self._cache[key] for text, key in keys.items() if key in self._cache}
        if missing := [text for text in keys if text not in found]:
            found |= zip(missing, self._embed(role, missing), strict=True)
            with self._lock:
                self._cache.update({keys[text]: found[text] for text in missing})
        return np.array([found[text] for text in texts])

    def _key(self, role: Role, text: str) -> bytes:
        data = f"{role} {text}".encode(errors="surrogatepass")
        return hashlib.blake2b(data, digest_size=16).digest()

    def _embed(self, role: Role, texts: list[str]) -> Sequence[Vectors]:
        raise NotImplementedError


def unit(vectors: Any) -> Vectors:
    array = np.asarray(vectors, dtype=np.float32)
    scaled: Vectors = array / np.linalg.norm(array, axis=-1, keepdims=True).clip(1e-12)
    return scaled


class LangChainEmbedder(Embedder):
    def __init__(self, embeddings: "Embeddings") -> None:
        super().__init__()
        self._embeddings = embeddings

    def query(self, text: str) -> Vectors:
        return unit(self._embeddings.embed_query(text))  # some models treat queries differently

    def _embed(self, role: Role, texts: list[str]) -> Sequence[Vectors]:
        return list(unit(self._embeddings.embed_documents(texts)))


class LocalEmbedder(Embedder):
    """A sentence-transformers model, loaded in the background on first use or by `start`."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.ready = False
        self.downloaded: float | None = None  # the share of the files, while they download
        self.on_ready: Callable[[], None] = lambda: None
        self._loading: Future[Path] | None = None
        self._encoders: dict[Role, Encoder] = {}
        # Lanes ask for the same message at the same time. One embeds it, and the others wait.
        self._embed_one = cached(self._cache, self._key, condition=self._lock)(
            lambda role, text: unit(self._encoders[role](text))
        )

    @property
    def failure(self) -> Phrase | None:
        error = self._loading.exception() if self._loading and self._loading.done() else None
        return error.phrase if isinstance(error, ModelError) else None

    def start(self) -> Future[Path]:
        """Begin loading, or try again after a failure. The result is the model's cache folder."""
        with self._lock:
            if self._loading is None or self.failure:
                self._loading = Future()
                # A daemon, so that Ctrl-C does not wait for a download.
                threading.Thread(target=self._load, args=[self._loading], daemon=True).start()
            return self._loading

    def _load(self, loading: Future[Path]) -> None:
        try:
            source = model_folder(self.name, partial(setattr, self, "downloaded"))
            self.downloaded = None
            folder, self._encoders = load_encoders(self.name, source)
        except Exception as error:  # the hub, the network and ONNX Runtime share no base class
            self.downloaded = None
            loading.set_exception(not_loaded(say("embedder"), self.name, error))
        else:
            self.ready = True
            loading.set_result(folder)
            self.on_ready()

    def _key(self, role: Role, text: str) -> bytes:
        if not self.ready:
            (self._loading or self.start()).result()
        alike = self._encoders["query"] == self._encoders["document"]
        return super()._key("document" if alike else role, text)

    def _embed(self, role: Role, texts: list[str]) -> Sequence[Vectors]:
        if len(texts) == 1:
            return [self._embed_one(role, texts[0])]
        # The threads are this call's own, so a typed message never queues behind an import.
        with ThreadPoolExecutor(THREADS) as pool:
            return list(pool.map(partial(self._embed_one, role), texts))


@cache
def default_embedder() -> LocalEmbedder:
    return LocalEmbedder(settings().embedder)
