"""Loading a learner's strategy from a file named on the command line. Never from the browser."""

import importlib.util
import sys
from pathlib import Path
from typing import NamedTuple

from memories.errors import SpecError, describe
from memories.strategies import REGISTRY, Memory
from memories.teaching.goal import Goal


class Plugin(NamedTuple):
    strategies: list[type[Memory]]
    goal: Goal | None  # an exercise's `GOAL`


def load(path: Path) -> Plugin:
    """Running the file registers the strategies in it."""
    name = f"plugin_{path.stem}"
    found = importlib.util.spec_from_file_location(name, path)
    if not (path.is_file() and found and found.loader):
        raise SpecError("{path} is not a Python file.", path=path)
    module = sys.modules[name] = importlib.util.module_from_spec(found)
    try:
        found.loader.exec_module(module)
    except Exception as error:  # it is the learner's code that runs here
        raise SpecError(
            "{path} could not be loaded: {why}", path=path, why=describe(error)
        ) from None
    strategies = [strategy for strategy in REGISTRY.values() if strategy.__module__ == name]
    if not strategies:
        raise SpecError("{path} has no subclass of Memory with a `name`.", path=path)
    goal = getattr(module, "GOAL", None)
    return Plugin(strategies, goal if isinstance(goal, Goal) else None)
