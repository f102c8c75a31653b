"""The endpoint that a session is connected to. Its key is held here and nowhere else."""

from dataclasses import replace

from memories.comparison import Assistant, Comparison
from memories.conversation import ModelChoice
from memories.models.endpoint import Endpoint
from memories.models.local.endpoint import LocalEndpoint
from memories.ui.session_state import Work


class ModelConnection:
    def __init__(self) -> None:
        self.endpoint: Endpoint | LocalEndpoint | None = None
        self._model: tuple[str, str | None] | None = None

    def connect(self, model: ModelChoice, endpoint: Endpoint | LocalEndpoint) -> None:
        if isinstance(endpoint, Endpoint):
            endpoint.client(model)  # the library loads now, and not during the first reply
        self.endpoint, self._model = endpoint, (model.name, model.endpoint)

    def stop_calls(self) -> None:
        if endpoint := self.endpoint:
            endpoint.stop()
        if isinstance(endpoint, LocalEndpoint):
            endpoint.runner.stop_download()

    def local_status(self) -> dict[str, float | None] | None:
        """While a local model downloads or loads."""
        endpoint = self.endpoint
        if not (isinstance(endpoint, LocalEndpoint) and (loading := endpoint.runner.loading)):
            return None
        return {"downloaded": loading.downloaded and round(loading.downloaded, 2)}

    def disconnect(self) -> None:
        self.endpoint = self._model = None

    def assistant_for(self, work: Work, earlier: Comparison) -> Assistant:
        """A new one makes every lane replay, so the present one stays wherever it can."""
        model, present = work.conversation.model, earlier.assistant
        # A key is spent only on the model that it was given for.
        is_connected = model and (model.name, model.endpoint) == self._model
        wanted = replace(
            present,
            model=model,
            endpoint=self.endpoint if is_connected else None,
            saved_answers=work.autosave.saved_answers,
            masks=work.conversation.redact,
            waits_for_embedder=False,
        )
        unchanged = wanted.endpoint is present.endpoint and vars(wanted) == vars(present)
        same_masking = earlier.conversation.redact == work.conversation.redact
        return present if unchanged and same_masking else wanted
