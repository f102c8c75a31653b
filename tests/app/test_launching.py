"""`demo.launch()` as in a notebook: inside a running event loop, and more than once."""

import json
import subprocess
import sys

from tests.support import ROOT, free_port

NOTEBOOK = """
import asyncio, json, types
import gradio as gr
from app import demo
from memories.ui import gradio_blocks
from tests.benchmarks.classroom import Visitor
from tests.support import eventually

gr.networking.setup_tunnel = lambda **_: "https://127.0.0.1"  # no tunnel is opened
gradio_blocks.UNCOLLECTED_SECONDS = 0.5
seen = {"is_blocks": isinstance(demo, gr.Blocks)}

async def cell(name, **options):
    app, url, _ = demo.launch(prevent_thread_lock=True, **options)
    visitor = Visitor(types.SimpleNamespace(url=url))
    seen[name] = {
        "public": visitor.act("begin")["public"],
        "upload": visitor.http.post(url + "gradio_api/upload", data="x").status_code,
        "run_history": visitor.http.get(url + "config").json()["run_history"],
    }
    if name == "plain":
        call = {"data": ["User: I am Quillon.", ["buffer"]], "fn_index": 0, "session_hash": "s"}
        visitor.http.post(url + "gradio_api/queue/join", json=call)
        waiting = demo._queue.pending_messages_per_session["s"]._queue
        eventually(lambda: "process_completed" in repr(waiting))
        eventually(lambda: "Quillon" not in repr(waiting))
        seen["kept"] = "Quillon" in repr(list(app.state_holder["s"].components))
    demo.close()

asyncio.run(cell("plain"))
asyncio.run(cell("open", server_name="0.0.0.0"))
asyncio.run(cell("shared", share=True))
print(json.dumps(seen))
"""


def test_launch_is_safe_with_no_arguments_and_public_when_others_can_reach_it(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("MEMORIES_STORE", f"sqlite:///{tmp_path}/saved.db")
    monkeypatch.setenv("GRADIO_SERVER_PORT", str(free_port()))
    done = subprocess.run(
        [sys.executable, "-c", NOTEBOOK], cwd=ROOT, capture_output=True, text=True, timeout=180
    )
    assert done.returncode == 0, done.stderr
    safe = {"upload": 404, "run_history": False}
    assert json.loads(done.stdout.splitlines()[-1]) == {
        "is_blocks": True,
        "kept": False,
        "plain": safe | {"public": False},
        "open": safe | {"public": True},
        "shared": safe | {"public": True},
    }


def test_reports_and_the_command_line_do_not_import_gradio():
    code = (
        "import sys, memories.cli.compare, memories.export.report, memories.ui.serve\n"
        "assert 'gradio' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
