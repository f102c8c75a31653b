"""The endpoint that a session is connected to. Its key is held here and nowhere else."""

from dataclasses import replace

from memories.comparison import Assistant, Comparison
from memories.conversation import ModelChoice
from memories.models.endpoint import Endpoint
from memories.ui.session_state import Work


class ModelConnection:
    def __init__(self) -> None:
        self.endpoint: Endpoint | None = None
        self._model: tuple[str, str | None] | None = None

    def connect(self, model: ModelChoice, endpoint: Endpoint) -> None:
        endpoint.client(model)  # the library loads now, and not during the first reply
        self.endpoint, self._model = endpoint, (model.name, model.endpoint)

    def stop_calls(self) -> None:
        if endpoint := self.endpoint:
            endpoint.stop()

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
