"""Everything else, small and large."""

import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from memories import Sessions, Turn
from memories.comparison import Comparison, sweep
from memories.export.report import report
from memories.formats import read_chat, scenario
from memories.models.model_set import ModelSet
from memories.stores import open_store
from memories.stores.conversation_log import ConversationLog
from tests.benchmarks import text
from tests.stores.servers import mongo_server, redis_server


def show(what, work, *arguments):
    started = time.perf_counter()
    result = work(*arguments)
    print(f"{what}: {(time.perf_counter() - started) * 1000:,.1f} ms")
    return result


def command(*arguments):
    subprocess.run([sys.executable, "-m", "memories", *arguments], check=True, capture_output=True)


def swept(chat, models):
    return list(sweep.sweep(chat, models, sweep.candidates(chat, models)))


def run():
    show("memories --help", command, "--help")
    show("memories compare, no embedder", command, "compare", "name-and-pet", "--memory", "window")
    show("memories compare, four lanes", command, "compare", "name-and-pet")
    Comparison(text.conversation(5)).run()
    for turns in (20, 1000):
        chat = text.conversation(turns)
        played = Comparison(chat).run(())
        show(f"map, {turns} turns", played.run)
        show(f"report, {turns} turns", report, played)
        show(f"sweep, {turns} turns", swept, chat, ModelSet())
    sessions = Sessions("hybrid")
    for turn in chat.turns:
        sessions.save("a", turn)
    sessions.recall("a", "Warm up")
    show(
        "library recall with hybrid, 1000 turns",
        sessions.recall,
        "a",
        "Where did I leave the keys?",
    )

    large = text.conversation(10_000)
    show("import JSON, 10000 turns", read_chat, text.as_file(large).encode())
    show("import YAML, 10000 turns", read_chat, scenario.write(large).encode())
    show(
        "import transcript, 10000 turns",
        read_chat,
        "\n".join(turn.text for turn in large.turns).encode(),
    )
    with (
        tempfile.TemporaryDirectory() as folder,
        redis_server(Path(folder)) as redis,
        mongo_server(Path(folder)) as mongo,
    ):
        for url in (f"sqlite:///{folder}/saved.db", f"file://{folder}/files", redis, mongo):
            with closing(open_store(url)) as store:
                log, name = ConversationLog(store, "owner"), url.partition(":")[0]
                show(f"{name}: save 10000 turns", log.save, large, {})
                show(
                    f"{name}: add one",
                    log.save,
                    replace(large, turns=(*large.turns, Turn("More"))),
                    {},
                )
                show(f"{name}: reopen", log.load)
