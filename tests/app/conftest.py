import pytest

from tests.server import Server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """`python app.py` on loopback, where the page itself has no public limits."""
    with Server(tmp_path_factory.mktemp("app")) as running:
        yield running
