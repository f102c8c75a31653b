import os
import socket

import pytest

from memories.models.tokenizer import default_counter
from memories.settings import settings
from tests.mock_endpoint import mock_endpoint

# Some tests download through other libraries, whose HTTP client overflows on a huge timeout.
os.environ["HF_HUB_ETAG_TIMEOUT"] = "600"
# Tests run side by side, and torch's threads would otherwise spin while they wait for a core.
os.environ["OMP_WAIT_POLICY"] = "PASSIVE"


@pytest.fixture(autouse=True, scope="session")
def own_environment():
    """No test reads a developer's key, store or settings, or finds their Ollama."""
    with pytest.MonkeyPatch.context() as patch, socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        patch.setenv("OLLAMA_HOST", f"127.0.0.1:{unanswered.getsockname()[1]}")
        for name in [name for name in os.environ if name.startswith(("MEMORIES_", "OPENAI_"))]:
            patch.delenv(name)
        settings.cache_clear()
        yield


@pytest.fixture
def set_env(monkeypatch):
    """Sets a variable as if the process had started with it."""

    def set_variable(name, value):
        monkeypatch.setenv(name, value)
        settings.cache_clear()

    yield set_variable
    settings.cache_clear()


@pytest.fixture(scope="session")
def counter():
    return default_counter()


@pytest.fixture
def mock():
    with mock_endpoint() as endpoint:
        yield endpoint
