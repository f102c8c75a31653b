"""The page in a real browser, wherever Gradio's users put an app."""

import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from gradio_client import Client
from playwright.sync_api import expect

from tests.app.test_api import with_mcp
from tests.app.websites import proxy, website
from tests.browser.conftest import say, settle
from tests.server import Server, chromium
from tests.support import ROOT, free_port

TRANSPARENT = "rgba(0, 0, 0, 0)"
OWN_APP = """
import os
import fastapi, gradio as gr, uvicorn
from memories.ui import playground

def build():
    with gr.Blocks(analytics_enabled=False) as demo:
        file, size = gr.File(), gr.Textbox(elem_id="size")
        gr.Button("Measure").click(os.path.getsize, file, size)
        playground()
    return demo

theme = gr.themes.Base(font=["sans-serif"], font_mono=["monospace"])
_, url, _ = build().launch(prevent_thread_lock=True, server_port=int(os.environ["OWN"]), theme=theme)
app = gr.mount_gradio_app(fastapi.FastAPI(), build(), "/mounted", theme=theme)
uvicorn.run(app, port=int(os.environ["GRADIO_SERVER_PORT"]))
"""
BUTTON = """    add_api()
    import gradio as gr
    gr.Button("Greet").click(lambda: "Hello", None, gr.Textbox(elem_id="greeting"))
"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    """Nothing but loopback is reached, and any script error fails the test."""
    errors = []
    with browser.new_context(reduced_motion="reduce") as context:
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1:|localhost:)"), lambda r: r.abort())
        opened = context.new_page()
        opened.set_default_timeout(60_000)
        opened.on("pageerror", lambda error: errors.append(error.stack))
        yield opened
    assert errors == []


def takes_a_message(frame, turn=13):
    frame.wait_for_selector(f'.lane[data-turn-shown="{turn - 1}"]')
    settle(frame)
    say(frame, "What is my name?", turn)
    assert frame.evaluate("getComputedStyle(document.querySelector('.lane')).boxSizing") == (
        "border-box"
    )


def test_under_a_sub_path_behind_a_proxy_that_strips_it(page, tmp_path):
    with Server(tmp_path, GRADIO_ROOT_PATH="/demo") as app, proxy("/demo", app.port) as front:
        url = f"http://127.0.0.1:{front.server_port}/demo/"
        page.goto(url)
        takes_a_message(page)
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") != TRANSPARENT
        with closing(Client(url, verbose=False, analytics_enabled=False)) as client:
            assert "lanes" in client.predict("name-and-pet", ["buffer"], api_name="/compare")
        with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop
            listed = pool.submit(with_mcp, url, lambda session: session.list_tools()).result()
        assert len(listed.tools) == 2


def test_in_an_iframe_on_another_origin(page, server):
    with website(f'<iframe src="{server.url}" width="1200" height="700"></iframe>') as site:
        page.goto(f"http://localhost:{site.server_port}/")
        takes_a_message(page.frames[1])


def test_as_a_web_component_on_another_origin(page, server):
    script = re.search(r'src="\./(assets/index-[^"]+\.js)"', httpx.get(server.url).text)[1]
    html = f"""<script type="module" src="{server.url}{script}"></script>
        <gradio-app src="{server.url}" eager="true"></gradio-app>"""
    with website(html) as site:
        page.goto(f"http://localhost:{site.server_port}/article")
        takes_a_message(page)
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == TRANSPARENT


def test_in_someone_elses_blocks_launched_or_mounted_beside_their_components(page, tmp_path):
    (file := tmp_path / "notes.txt").write_text("12345")
    own = free_port()
    with Server(tmp_path, command=[sys.executable, "-c", OWN_APP], OWN=str(own)) as app:
        for url in (f"http://127.0.0.1:{own}/", app.url + "mounted/"):
            page.goto(url)
            takes_a_message(page)
            with page.expect_response(re.compile("/upload\\?")):
                page.locator("input[type=file]").first.set_input_files(file)
            expect(page.get_by_text("5.0 B")).to_be_visible()
            page.get_by_role("button", name="Measure").click()
            expect(page.locator("#size textarea, #size input")).to_have_value("5")
            padding = "getComputedStyle(document.querySelector('.gradio-container .app')).padding"
            assert page.evaluate(padding) != "0px"


def test_reload_mode_takes_up_a_new_button_and_keeps_the_conversation(page, tmp_path):
    folder = tmp_path / "fork"
    shutil.copytree(ROOT / "memories", folder / "memories")
    script = Path(shutil.copy(ROOT / "app.py", folder))
    gradio = Path(sys.executable).with_name("gradio")
    with Server(tmp_path, "app.py", command=[gradio], cwd=folder) as app:
        page.goto(app.url)
        takes_a_message(page)
        script.write_text(script.read_text().replace("    add_api()\n", BUTTON))
        page.get_by_role("button", name="Greet").click()
        expect(page.locator("#greeting textarea, #greeting input")).to_have_value("Hello")
        takes_a_message(page, turn=14)
        assert httpx.post(app.url + "gradio_api/upload", content=b"x").status_code == 404
        assert "Traceback" not in app.log.read_text()
