"""`make bench`, or `make bench ONLY="page replay"`."""

import sys
from importlib import import_module

for name in sys.argv[1:] or ["page", "classroom", "scale", "others", "replay"]:
    print(f"\n== {name}", flush=True)
    import_module(f"tests.benchmarks.{name}").run()
