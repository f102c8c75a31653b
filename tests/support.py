"""Helpers shared by the tests."""

import os
import shutil
import socket
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def program(*names):
    """The path of a program that a test needs. In CI its absence is a failure, not a skip."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not on PATH")
    return None


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.02)
    return result


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
