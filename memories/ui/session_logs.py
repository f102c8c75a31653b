"""The file of conversations that a session keeps, and its runs over them."""

from collections.abc import Callable
from typing import Literal

from memories.comparison.batch import Batch
from memories.errors import PlaygroundError
from memories.ui.batch_job import BatchJob
from memories.ui.update_encoder import Json
from memories.ui.upload import Upload

Run = Literal["compare", "sweep"]


class SessionLogs:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self.upload: Upload | None = None
        self.jobs: dict[Run, BatchJob] = {}  # replaced whole, since other threads read it
        self._on_change = on_change

    @property
    def busy(self) -> bool:
        return any(job.busy for job in self.jobs.values())

    def kept(self) -> Upload:
        if self.upload is None:
            raise PlaygroundError("The file is no longer kept. Import it again.")
        return self.upload

    def keep(self, upload: Upload | None) -> None:
        jobs, self.jobs, self.upload = self.jobs, {}, upload
        for job in jobs.values():
            job.stop()
        self._on_change()

    def mask(self) -> bool:
        """Results quote the chats, so they go. Returns whether there was anything to mask."""
        upload = self.upload
        if upload is None or upload.redacts:
            return False
        self.keep(None)
        self.keep(upload.masked())
        return True

    def start(self, run: Run, batch: Batch, lanes: tuple[str, ...]) -> None:
        self.stop()
        self.jobs = self.jobs | {run: BatchJob(batch, lanes, self._on_change)}
        self._on_change()

    def stop(self) -> None:
        """The totals of some of the chats would mislead, so none are kept."""
        running = {run: job for run, job in self.jobs.items() if job.busy}
        self.jobs = {run: job for run, job in self.jobs.items() if run not in running}
        for job in running.values():
            job.stop()
        self._on_change()

    def status(self, language: str) -> Json | None:
        if (upload := self.upload) is None:
            return None
        results = {run: job.result(language) for run, job in self.jobs.items()}
        counts = {"chats": len(upload.overviews), "readable": upload.readable}
        return counts | {"numbers": upload.chosen} | results
