from contextlib import contextmanager

import pytest
from huggingface_hub import HfApi, constants

from memories.cli import main
from tests.spaces.mock_hub import TOKEN, mock_hub


@contextmanager
def hub_in_force(folder):
    """A mock Hub, with `huggingface_hub` pointed at it and away from the developer's own token."""
    with mock_hub() as hub, pytest.MonkeyPatch.context() as patch:
        patch.setattr(constants, "ENDPOINT", hub.url)
        patch.setattr(constants, "HF_TOKEN_PATH", str(folder / "no-token"))
        patch.setattr(constants, "HF_HUB_OFFLINE", False)
        patch.setattr(constants, "HF_HUB_DISABLE_XET", True)
        patch.setenv("HF_ENDPOINT", hub.url)
        patch.setenv("HF_TOKEN", TOKEN)
        patch.delenv("HUGGING_FACE_HUB_TOKEN", raising=False)

        def deploy(*arguments):
            assert HfApi().endpoint == hub.url
            return main(["deploy", *arguments])

        hub.deploy = deploy
        yield hub


@pytest.fixture
def hub(tmp_path):
    with hub_in_force(tmp_path) as running:
        yield running
