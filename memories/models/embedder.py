"""Text to unit vectors, each text embedded once."""

import hashlib
import io
import multiprocessing
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from cachetools import LRUCache

from memories.errors import ModelError
from memories.models import encoder
from memories.models.encoder import Prefixes, Vectors
from memories.models.tokenizer import default_counter, first_line
from memories.phrases import Phrase
from memories.settings import settings

if TYPE_CHECKING:
    from langchain_core.embeddings import Embeddings

CACHED_VECTORS = 100_000  # 150 MB at 384 dimensions
# Large enough to be efficient, and short enough that nobody queues long behind an import.
BATCH_TOKENS = 800
PADDING_TOKENS = 100  # more padding than this takes longer than a second call
READ_TOKENS = 128  # where the default model stops reading
LULL_SECONDS = 0.03  # time for a typed turn to ask again
PATIENCE_SECONDS = 1  # so that an import moves on in the busiest class

Result = TypeVar("Result")


class Embedder:
    def __init__(self) -> None:
        # By digest, so that a deleted chat's text is gone while everyone's vectors stay.
        self._cache: LRUCache[bytes, Vectors] = LRUCache(CACHED_VECTORS)
        self._lock = threading.Lock()

    def documents(self, texts: Sequence[str]) -> Vectors:
        return self._vectors(texts, self._prefixes().document)

    def queries(self, texts: Sequence[str]) -> Vectors:
        return self._vectors(texts, self._prefixes().query)

    def query(self, text: str) -> Vectors:
        vector: Vectors = self.queries([text])[0]
        return vector

    def _prefixes(self) -> Prefixes:
        return Prefixes()

    def _vectors(self, texts: Sequence[str], prefix: str) -> Vectors:
        texts = [prefix + text for text in texts]
        found = self._cached(texts)
        if missing := [text for text in dict.fromkeys(texts) if text not in found]:
            found |= self._embed(missing)
        return np.array([found[text] for text in texts])

    def _embed(self, texts: list[str]) -> dict[str, Vectors]:
        raise NotImplementedError

    def _cached(self, texts: Sequence[str]) -> dict[str, Vectors]:
        keys = {text: _digest(text) for text in texts}
        with self._lock:
            return {text: self._cache[key] for text, key in keys.items() if key in self._cache}

    def _remember(self, texts: list[str], vectors: Any) -> dict[str, Vectors]:
        embedded = dict(zip(texts, unit(vectors), strict=True))
        by_digest = {_digest(text): vector for text, vector in embedded.items()}
        with self._lock:
            self._cache.update(by_digest)
        return embedded


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()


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

    def _embed(self, texts: list[str]) -> dict[str, Vectors]:
        return self._remember(texts, self._embeddings.embed_documents(texts))


class LocalEmbedder(Embedder):
    """A sentence-transformers model, loaded in the background on first use or by `start`."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.ready = False
        self.downloaded: float | None = None  # the share of the weights, while they download
        self._queue = ThreadPoolExecutor(1, "embedder")  # first come, first served
        self._waiting: list[str] = []
        self._short_job: Future[dict[str, Vectors]] | None = None  # the latest
        self._one_long_job = threading.Lock()
        self._process: ProcessPoolExecutor | None = None
        self._loading: Future[None] | None = None
        self._on_disk = False
        self._known_prefixes = Prefixes()
        self.on_ready: Callable[[], None] = lambda: None

    @property
    def failure(self) -> Phrase | None:
        error = self._loading.exception() if self._loading and self._loading.done() else None
        return error.phrase if isinstance(error, ModelError) else None

    def start(self, own_process: bool = False) -> Future[None]:
        """Begin loading, or try again after a failure.

        A server asks for a process: importing torch would stall its threads for seconds, and
        every torch operation would then have to wait for the GIL.
        """
        with self._lock:
            if self._loading is None or self.failure:
                if own_process and self._process is None:
                    self._process = _new_process()
                self._loading = self._queue.submit(self._load)
            return self._loading

    def _load(self) -> None:
        try:
            self._on_disk = Path(self.name).is_dir() or self._download()
            self._known_prefixes = self._call(encoder.prefixes)
            self.ready = True
            self.on_ready()
        except Exception as error:  # the hub, the network and torch share no base class
            raise ModelError(
                "The embedder {name} could not be loaded: {why}",
                name=self.name,
                why=first_line(error),
            ) from error
        finally:
            self.downloaded = None

    def _download(self) -> bool:
        """Whether the weights are now on disk, so that loading needs no network."""
        from huggingface_hub import snapshot_download, try_to_load_from_cache
        from tqdm.auto import tqdm

        def on_disk() -> bool:
            return isinstance(try_to_load_from_cache(self.name, "model.safetensors"), str)

        embedder = self

        class Progress(tqdm):  # type: ignore[misc]
            def __init__(self, *args: Any, **options: Any) -> None:
                super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

            def update(self, n: float | None = 1) -> None:
                super().update(n)
                if self.unit == "B" and self.total and embedder.downloaded is not None:
                    embedder.downloaded = min(self.n / self.total, 1)

        if not on_disk():
            # The weights come last, so that their presence vouches for the rest.
            fetch = partial(snapshot_download, self.name, tqdm_class=Progress)
            fetch(allow_patterns=["*.json", "*.txt", "*.model"])
            self.downloaded = 0
            fetch(allow_patterns=["model.safetensors"])
            self.downloaded = None
        return on_disk()

    def _call(self, function: Callable[..., Result], *arguments: object) -> Result:
        """Run one of the encoder's functions, wherever the model lives."""
        call = partial(function, self.name, self._on_disk, *arguments)
        if self._process is None:
            return call()
        try:
            return _run_in(self._process, call)
        except BrokenProcessPool:
            self._process = _new_process()
            return _run_in(self._process, call)

    def _prefixes(self) -> Prefixes:
        (self._loading or self.start()).result()
        return self._known_prefixes

    def _embed(self, texts: list[str]) -> dict[str, Vectors]:
        if sum(map(_size, texts)) <= BATCH_TOKENS:
            with self._lock:
                self._waiting += texts
                self._short_job = job = self._queue.submit(self._embed_with_others, texts)
            try:
                return job.result()
            finally:
                with self._lock:
                    if self._short_job is job:
                        self._short_job = None  # its result holds the texts
        embedded: dict[str, Vectors] = {}
        for batch in _batches(texts):
            with self._one_long_job:
                self._give_way()
                embedded |= self._queue.submit(self._embed_now, batch).result()
        return embedded

    def _give_way(self) -> None:
        """A typed turn needs the embedder a few times in a row, so an import waits for a lull."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (job := self._short_job) and not job.done() and time.monotonic() < deadline:
            wait([job])
            time.sleep(LULL_SECONDS)

    def _embed_with_others(self, texts: list[str]) -> dict[str, Vectors]:
        """Each call has a fixed cost, so the texts that other lanes wait for go along too."""
        with self._lock:
            wanted, self._waiting = list(dict.fromkeys(texts + self._waiting)), []
        return self._embed_now(wanted)

    def _embed_now(self, texts: list[str]) -> dict[str, Vectors]:
        found = self._cached(texts)
        for batch in _batches([text for text in texts if text not in found]):
            found |= self._remember(batch, self._call(encoder.encode, batch))
        return found


def _new_process() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), encoder.set_up_process)


def _run_in(process: ProcessPoolExecutor, call: Callable[[], Result]) -> Result:
    result = process.submit(call).result()
    process.submit(int)  # both ends of the queue hold on to their last call, texts and all
    return result


def _size(text: str) -> int:
    return min(default_counter().count(text) + 2, READ_TOKENS)  # with its start and end marks


def _batches(texts: list[str]) -> Iterator[list[str]]:
    """Texts of like length go together, since each is padded to the longest in its batch."""
    batch: list[str] = []
    filled = 0
    for text in sorted(texts, key=_size):
        size = _size(text)
        padding = size * len(batch) - filled
        if padding > PADDING_TOKENS or size * (len(batch) + 1) > BATCH_TOKENS:
            yield batch
            batch, filled = [], 0
        batch.append(text)
        filled += size
    if batch:
        yield batch


@cache
def load_embedder(name: str) -> LocalEmbedder:
    return LocalEmbedder(name)


def default_embedder() -> LocalEmbedder:
    return load_embedder(settings().embedder)
