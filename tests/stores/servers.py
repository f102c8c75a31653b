"""Real Redis and MongoDB servers on loopback ports, for the length of a `with` block.

Starting one again on the same folder and port brings its data back, as after an outage.
"""

import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support import eventually, free_port, program


@contextmanager
def redis_server(folder, port=None):
    port = port or free_port()
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--dir", folder]
    with _running([*command, "--save", "", "--appendonly", "yes"], folder, "Ready to accept"):
        yield f"redis://127.0.0.1:{port}/0"


@contextmanager
def mongo_server(folder, port=None):
    port = port or free_port()
    command = [program("mongod"), "--bind_ip", "127.0.0.1", "--port", port, "--dbpath", folder]
    small = ["--nounixsocket", "--wiredTigerCacheSizeGB", "0.25"]
    with _running([*command, *small], folder, "Waiting for connections"):
        yield f"mongodb://127.0.0.1:{port}/memories"


@contextmanager
def _running(command, folder, ready):
    """Waits for the server's own word: an open port could belong to another program."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    log = Path(folder) / "server.log"
    with log.open("wb") as output:
        server = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output)
    try:
        eventually(lambda: server.poll() is not None or ready.encode() in log.read_bytes())
        assert server.poll() is None, log.read_text(errors="replace")[-2000:]
        yield
    finally:
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:
            server.kill()
            server.wait()
