import pytest

from memories import open_store
from tests.strategies.support import Scripted


@pytest.fixture
def llm():
    return Scripted()


@pytest.fixture
def reopen(tmp_path):
    """Each call opens the same SQLite file anew, as another process would."""
    stores = []

    def opened():
        stores.append(open_store(f"sqlite:///{tmp_path / 'chats.db'}"))
        return stores[-1]

    yield opened
    for store in stores:
        store.close()
