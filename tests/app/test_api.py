"""/compare and /sweep through real clients, and the public guarantees on every route that is open."""

import asyncio
import json
import secrets
from contextlib import closing

import httpx
import pytest
from gradio_client import Client
from gradio_client.exceptions import AppError
from mcp import ClientSession, McpError
from mcp.client.streamable_http import streamable_http_client

from memories.cli import main
from tests.app.websites import website
from tests.support import ROOT

CHAT = "User: My cat is called Quillon.\nAssistant: Nice.\nUser: What is my cat called?"


@pytest.fixture
def caller():
    """Each test comes from an address of its own, as told by a proxy, so it has its own rate limit."""
    return {"X-Forwarded-For": "127." + ".".join(str(secrets.randbelow(250) + 1) for _ in "abc")}


@pytest.fixture
def client(server, caller):
    with closing(Client(server.url, headers=caller, verbose=False, analytics_enabled=False)) as it:
        yield it


@pytest.fixture
def http(server, caller):
    with httpx.Client(base_url=server.url + "gradio_api/", headers=caller, timeout=60) as it:
        yield it


def with_mcp(url, use):
    async def run():
        async with (
            streamable_http_client(url + "gradio_api/mcp/") as (read, write, _),
            ClientSession(read, write) as session,
        ):
            await session.initialize()
            return await use(session)

    return asyncio.run(run())


def untimed(text):
    """How long a lane took differs from run to run."""
    return json.loads(
        text, object_hook=lambda part: {k: v for k, v in part.items() if "seconds" not in k}
    )


def printed(capsys, *arguments):
    capsys.readouterr()
    assert main([*arguments, "--json"]) == 0
    return untimed(capsys.readouterr().out)


def test_both_return_the_command_lines_json(client, capsys, tmp_path):
    assert set(client.view_api(return_format="dict")["named_endpoints"]) == {"/compare", "/sweep"}
    result = client.predict("name-and-pet", ["buffer", "window:k=1"], api_name="/compare")
    lanes = ["--memory", "buffer", "--memory", "window:k=1"]
    assert untimed(result) == printed(capsys, "compare", "name-and-pet", *lanes)
    (file := tmp_path / "chat.txt").write_text(CHAT)
    for name in ("compare", "sweep"):
        result = client.predict(CHAT, api_name=f"/{name}")
        assert untimed(result) == printed(capsys, name, str(file))


def test_an_mcp_client_gets_two_described_tools_and_nothing_else(server):
    async def use(session):
        tools = (await session.list_tools()).tools
        assert [tool.name for tool in tools] == ["compare", "sweep"]
        for tool in tools:
            assert "No model is called" in tool.description
            assert all(each["description"] for each in tool.inputSchema["properties"].values())
        assert (await session.list_resources()).resources == []
        with pytest.raises(McpError, match="not found"):
            await session.read_resource((ROOT / "app.py").as_uri())
        calls = [
            ("compare", {"conversation": CHAT, "memories": ["window:k=1"]}),
            ("compare", {"conversation": "name-and-pet"}),
            ("sweep", {"conversation": CHAT}),
            ("sweep", {"conversation": "app.py"}),
        ]
        return [(await session.call_tool(*call)).content[0].text for call in calls]

    chosen, bundled, swept, refused = with_mcp(server.url, use)
    assert [lane["memory"] for lane in json.loads(chosen)["lanes"]] == ["window:k=1"]
    assert len(json.loads(bundled)["turns"]) == 12
    assert json.loads(swept)["points"]
    assert "no file or bundled scenario" in refused


def test_bad_input_and_input_past_the_public_limits_get_a_clear_error(client):
    for name, arguments, message in [
        ("compare", [str(ROOT / "README.md")], "no file or bundled scenario"),
        ("compare", [7], "a scenario's name or a file's text"),
        ("compare", ["name-and-pet", "buffer"], "as a list"),
        ("compare", ["name-and-pet", ["windw"]], "windw"),
        ("compare", ["name-and-pet", ["buffer"] * 9], "limit of 8"),
        ("compare", ["hi there\n" * 10_001], "limit of 10,000"),
        ("sweep", ["hi there\n" * 2_001], "limit of 2,000"),
    ]:
        with pytest.raises(AppError, match=message):
            client.predict(*arguments, api_name=f"/{name}")


def test_calls_are_limited_in_rate_for_each_caller(http):
    def error(**headers):
        return http.post("run/sweep", json={"data": ["nothing"]}, headers=headers).json()["error"]

    assert any("too much at once" in error() for _ in range(50))
    assert "bundled scenario" in error(**{"X-Forwarded-For": "127.255.0.1"})


def test_a_result_goes_only_to_its_caller_and_nothing_is_written(server, http):
    event = http.post("call/compare", json={"data": [CHAT, ["buffer"]]}).json()["event_id"]
    for guess in (f"call/compare/{secrets.token_hex(16)}", "queue/data?session_hash=another"):
        with http.stream("GET", guess) as stream:
            assert "404" in next(line for line in stream.iter_lines() if line.startswith("data:"))
    assert "Quillon" in http.get(f"call/compare/{event}").text
    for path in ("config", "gradio_api/info", "gradio_api/queue/status", "monitoring/summary"):
        text = http.get(server.url + path).text
        assert "Quillon" not in text
        assert event not in text
    files = [path for path in server.log.parent.rglob("*") if path.is_file()]
    assert not [path for path in files if b"Quillon" in path.read_bytes()]


def test_no_route_fetches_an_address_or_reads_a_file_for_the_caller(server, http):
    with website("Hello") as site:
        address = f"http://127.0.0.1:{site.server_port}/chat.txt"
        for path in (address, str(ROOT / "app.py")):
            file = {"path": path, "url": path, "meta": {"_type": "gradio.FileData"}}
            assert "not a file" in http.post("run/compare", json={"data": [file, None]}).text
            event = http.post("call/compare", json={"data": [CHAT, [file]]}).json()["event_id"]
            assert "not a file" in http.get(f"call/compare/{event}").text
            for route in ("file=", "file/", "proxy="):
                assert http.get(route + path).status_code == 404

        async def use(session):
            given = (address, {"path": address, "meta": {"_type": "gradio.FileData"}})
            return [await session.call_tool("sweep", {"conversation": each}) for each in given]

        assert all(result.isError for result in with_mcp(server.url, use))
        assert site.paths == []
    assert not [path for path in (server.log.parent / "gradio").rglob("*") if path.is_file()]


def test_the_routes_that_store_things_are_shut(http):
    for route in ("upload", "process_recording", "stream/x", "run-history/connect", "vibe-code"):
        assert http.post(route, content=b"x").status_code == 404
    for route in ("deep_link?session_hash=x", "runs", "upload_progress?upload_id=x"):
        assert http.get(route).status_code == 404


@pytest.mark.parametrize(
    "route", ["queue/join", "call/compare", "run/compare", "api/sweep", "mcp/", "cancel", "reset"]
)
def test_every_body_is_bounded(http, route):
    assert http.post(route, files={"file": b"x" * 3_000_001}).status_code == 413
    assert http.post(route, content=iter([b"{}"])).status_code == 411
