"""Import, saving, and servers that die, share a store or lack a model."""

import json
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import (
    at_turn,
    export,
    lane,
    lane_menu,
    new_chat,
    open_saved,
    paste,
    press,
    say,
)
from tests.server import Server
from tests.stores.servers import redis_server

PLUGIN = """
from memories import Memory

class Fragile(Memory):
    "Breaks at the third turn."
    name = "fragile"

    def recall(self, query):
        return self.keep(self.turns[: 2 // (3 - len(self.turns))])
"""


def test_an_import_and_a_typed_turn_survive_a_killed_server(visit, tmp_path):
    file = tmp_path / "export.bin"
    file.write_bytes(
        "角色;内容\r\n用户;我叫周雨桐，我住在成都。\r\n助手;你好，很高兴认识你。\r\n".encode("gbk")
    )
    server = Server(tmp_path)
    with server:
        page = visit(server.url + "?lane=buffer")
        press(page, "Your own logs")
        page.get_by_label("Choose a file").set_input_files(file)
        expect(page.locator("#notices")).to_contain_text("Read 1 turn")
        say(page, "我叫什么？", 2)
    with server:
        say(page, "The open tab carries on.", 3)
        page.reload()
        at_turn(page, 3, 3)
        page.press("#timeline", "ArrowLeft")
        expect(lane(page, 1).locator(".answer")).to_contain_text("周雨桐")
        assert "我住在成都" in export(page, "Scenario file", tmp_path).read_text("utf-8")


def test_a_picker_a_bad_file_an_edit_and_the_saved_list(server, visit):
    page = visit(server.url + "?lane=buffer")
    chats = [
        {"title": title, "messages": [{"role": "user", "content": f"About {title}"}]}
        for title in ("Tea", "Maps")
    ]
    paste(page, json.dumps(chats))
    page.locator(".chats button", has_text="Maps").click()
    expect(page.locator("#current .user")).to_have_text("About Maps")
    paste(page, '{"messages": [')
    expect(page.locator("dialog .problem")).to_contain_text("line 1")
    press(page, "Cancel")

    press(page, "Open turn 1")
    press(page, "Edit turn 1")
    page.locator("dialog").get_by_label("User").fill("About atlases")
    press(page, "Save")
    expect(page.locator("#current .user")).to_have_text("About atlases")
    say(page, "And globes", 2)
    lane_menu(page, 1, "Exact prompt")
    expect(page.locator("dialog pre").first).to_have_text("About atlases")
    press(page, "Close")
    new_chat(page)
    open_saved(page)
    press(page, "Maps")
    expect(page.locator(".conversation .row .user")).to_have_text("About atlases")


def test_two_public_processes_share_one_redis(visit, tmp_path):
    with redis_server(tmp_path) as url:
        settings = {"MEMORIES_STORE": url, "MEMORIES_PUBLIC": "1"}
        with Server(tmp_path, **settings) as first, Server(tmp_path, **settings) as second:
            page = visit(first.url + "?blank=1&lane=buffer")
            expect(page.locator(".credits")).to_contain_text("at most 7 days")
            say(page, "My name is Ada.", 1)
            # Behind a load balancer both have one address, and so one browser storage.
            state = json.loads(
                json.dumps(page.context.storage_state()).replace(first.url[:-1], second.url[:-1])
            )
            moved = visit(second.url, storage_state=state)
            open_saved(moved)
            press(moved, "My name is Ada.")
            at_turn(moved, 1, 1)
            say(moved, "Typed on the second.", 2)
            say(page, "Back on the first.", 3)


def test_a_missing_embedder_and_a_broken_plugin_each_stay_in_their_lane(visit, tmp_path):
    (tmp_path / "fragile.py").write_text(PLUGIN)
    with Server(
        tmp_path, "--plugin", str(tmp_path / "fragile.py"), MEMORIES_EMBEDDER="no such model"
    ) as server:
        page = visit(server.url + "?scenario=name-and-pet&lane=buffer&lane=vector&lane=fragile")
        expect(lane(page, 1).locator(".answer")).to_contain_text("Nadia")
        expect(lane(page, 2)).to_contain_text("The embedder no such model could not be loaded")
        expect(lane(page, 3)).to_contain_text("line 9 raised ZeroDivisionError")


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("gradio_api/upload", b"x", 404),
        ("gradio_api/deep_link?session_hash=x", None, 404),
        ("gradio_api/file=app.py", None, 404),
        ("gradio_api/component_server/", b"{}", 413),
    ],
)
def test_gradios_other_routes_are_shut_and_requests_are_bounded(server, path, body, status):
    headers = {"Content-Length": "4000000"} if status == 413 else {}
    with pytest.raises(urllib.error.HTTPError) as refusal:
        urllib.request.urlopen(urllib.request.Request(server.url + path, body, headers))
    with refusal.value as response:
        assert response.code == status
