from contextlib import ExitStack, closing

import pytest

from memories.stores import open_store
from tests.stores.servers import mongo_server, redis_server


@pytest.fixture(scope="module", params=["sqlite", "file", "redis", "mongodb"])
def url(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "sqlite":
        yield f"sqlite:///{folder}/saved.db"
    elif request.param == "file":
        yield f"file://{folder}"
    else:
        with (redis_server if request.param == "redis" else mongo_server)(folder) as address:
            yield address


@pytest.fixture
def connect(url):
    """Opens the same store again, as another process would."""
    with ExitStack() as stack:
        yield lambda ttl=None: stack.enter_context(closing(open_store(url, ttl)))


@pytest.fixture
def store(connect):
    return connect()


@pytest.fixture
def owner(request):
    """Tests share a server, so each is a visitor of its own."""
    return request.node.name
