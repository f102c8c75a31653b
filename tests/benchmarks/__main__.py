"""`make bench`, or `make bench ONLY="page replay"`."""

import os
import sys
from importlib import import_module

os.environ.pop("MEMORIES_STORE", None)
for name in sys.argv[1:] or ["page", "classroom", "scale", "others", "replay", "local_model"]:
    print(f"\n== {name}", flush=True)
    import_module(f"tests.benchmarks.{name}").run()
