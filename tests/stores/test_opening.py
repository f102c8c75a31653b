import sys
import traceback
from contextlib import closing

import pytest

from memories.errors import StoreError
from memories.settings import settings
from memories.stores import open_store
from memories.stores.base import Head
from tests.stores.servers import mongo_server, redis_server

PASSWORD = "hunter2"


def test_the_environment_picks_the_store_and_its_time_to_live(tmp_path, set_env):
    set_env("MEMORIES_STORE", (tmp_path / "我的 chats").as_uri())
    set_env("MEMORIES_TTL", "90m")
    store = open_store()
    store.write("ann", Head("chat", "r1"), {}, None)
    assert store.ttl == 5400
    assert [path.name for path in tmp_path.iterdir()] == ["我的 chats"]


def test_the_default_is_a_private_sqlite_file_in_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("memories.stores.user_data_path", lambda *_, **__: tmp_path)
    with closing(open_store()) as store:
        assert store.heads("ann") == []
    assert (tmp_path / "conversations.db").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(("text", "seconds"), [("", None), ("45", 45), ("1.5H", 5400)])
def test_a_time_to_live_takes_a_unit(text, seconds, set_env):
    set_env("MEMORIES_TTL", text)
    assert settings().ttl == seconds


def test_a_bad_time_to_live_is_named(set_env):
    set_env("MEMORIES_TTL", "a week")
    with pytest.raises(StoreError, match=r"MEMORIES_TTL.*a week"):
        open_store()


@pytest.mark.parametrize(
    "shape",
    [
        "postgres://ann:{}@127.0.0.1/db",
        "ann:{}@127.0.0.1",
        "redis://ann:{}/x@127.0.0.1",
        "redis://ann:{}@127.0.0.1:port",
        "mongodb://ann:{}@x@127.0.0.1",
        "mongodb://ann:{}/x@127.0.0.1",
    ],
)
def test_a_bad_url_is_refused_without_its_password(shape):
    with pytest.raises(StoreError, match="URL") as caught:
        open_store(shape.format(PASSWORD))
    assert PASSWORD not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize("server", [redis_server, mongo_server])
def test_a_refused_password_is_not_shown(server, tmp_path):
    with (
        server(tmp_path) as url,
        closing(open_store(url.replace("://", f"://ann:{PASSWORD}@"))) as store,
        pytest.raises(StoreError, match="not available") as caught,
    ):
        store.heads("ann")
    assert PASSWORD not in "".join(traceback.format_exception(caught.value))


def test_a_missing_client_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "memories.stores.redis", raising=False)
    monkeypatch.setitem(sys.modules, "redis", None)
    with pytest.raises(StoreError, match="pip install redis"):
        open_store("redis://127.0.0.1")
