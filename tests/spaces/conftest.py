from contextlib import contextmanager

import httpx2
import pytest
from huggingface_hub import HfApi, constants, hf_hub_url

from memories.cli import main
from tests.spaces.mock_hub import TOKEN, mock_hub


@contextmanager
def hub_in_force(folder):
    """A mock Hub, with `huggingface_hub` pointed at it and away from the developer's own token."""
    with mock_hub() as hub, pytest.MonkeyPatch.context() as patch:
        send = httpx2.HTTPTransport.handle_request

        def send_only_to_the_mock(transport, request):
            if not str(request.url).startswith(f"{hub.url}/"):
                pytest.fail(f"A request was about to go to {request.url}")
            return send(transport, request)

        patch.setattr(httpx2.HTTPTransport, "handle_request", send_only_to_the_mock)
        # The library builds both of these from HF_ENDPOINT when it is imported.
        downloads = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, hub.url)
        patch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", downloads)
        patch.setattr(constants, "ENDPOINT", hub.url)
        patch.setattr(constants, "HF_TOKEN_PATH", str(folder / "no-token"))
        patch.setattr(constants, "HF_HUB_OFFLINE", False)
        patch.setattr(constants, "HF_HUB_DISABLE_XET", True)
        patch.setenv("HF_ENDPOINT", hub.url)
        patch.setenv("HF_TOKEN", TOKEN)
        patch.delenv("HUGGING_FACE_HUB_TOKEN", raising=False)

        def deploy(*arguments):
            assert HfApi().endpoint == hub.url
            assert hf_hub_url("a/b", "c").startswith("http://127.0.0.1:")
            return main(["deploy", *arguments])

        hub.deploy = deploy
        yield hub


@pytest.fixture
def hub(tmp_path):
    with hub_in_force(tmp_path) as running:
        yield running
