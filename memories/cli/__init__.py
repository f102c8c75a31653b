"""The command line. Each command imports what it needs when it runs, so `--help` is instant."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from memories.errors import PlaygroundError


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        "memories", description="See how an LLM's conversation memory works and forgets."
    )
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(
        name: str, module: str, about: str, *shared: argparse.ArgumentParser
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=about, description=about, parents=shared)
        added.set_defaults(module=module)
        return added

    language = argparse.ArgumentParser(add_help=False)
    language.add_argument(
        "--language",
        choices=["en", "zh"],
        default="en",
        help="of bundled scenarios and of the output",
    )
    plugin = argparse.ArgumentParser(add_help=False)
    plugin.add_argument(
        "--plugin",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a Python file with a strategy of your own",
    )
    source = argparse.ArgumentParser(add_help=False, parents=[language])
    source.add_argument(
        "source",
        metavar="FILE_OR_SCENARIO",
        help="a conversation file, - for standard input, or a bundled scenario",
    )
    source.add_argument(
        "--chat",
        type=int,
        metavar="N",
        help="which conversation of a file that holds several, from 1",
    )
    source.add_argument(
        "--redact", action="store_true", help="mask phone, card and ID numbers and e-mail addresses"
    )

    measuring = argparse.ArgumentParser(add_help=False, parents=[source, plugin])
    measuring.add_argument(
        "--all", action="store_true", help="take every conversation in the file, and sum"
    )
    measuring.add_argument(
        "--min-recall",
        metavar="SHARE",
        help="the share of facts held and needs met to reach, such as 0.95; exits 1 below it",
    )
    measuring.add_argument(
        "--prices", metavar="MODEL", help="bill at this model's list prices, such as gpt-4o"
    )
    measuring.add_argument(
        "--no-caching", action="store_true", help="bill every token in full, with no prompt cache"
    )

    serve = command("serve", "commands", "start the page", plugin)
    serve.add_argument("--host", help="0.0.0.0 lets others in, under the public limits")
    serve.add_argument("--port", type=int)
    serve.add_argument("--share", action="store_true", help="make a temporary public link")
    serve.add_argument(
        "--lesson",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a lesson of your own",
    )

    compare = command(
        "compare", "compare", "run a conversation through several memories", measuring
    )
    compare.add_argument(
        "--memory",
        action="append",
        metavar="SPEC",
        help="such as window:k=3; give it once for each lane",
    )
    compare.add_argument(
        "--model",
        metavar="NAME",
        help="a chat model, whose key comes from OPENAI_API_KEY; local:NAME runs one here",
    )
    compare.add_argument("--base-url", metavar="URL", help="the model's OpenAI-compatible endpoint")
    compare.add_argument(
        "--reply-tokens", type=int, metavar="N", help="the longest reply; 400 unless recorded"
    )
    compare.add_argument(
        "--effort", metavar="LEVEL", help="of the model's reasoning, such as none, low or high"
    )
    compare.add_argument("--yes", action="store_true", help="do not ask before many paid calls")
    output = compare.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print every result as JSON")
    output.add_argument("--csv", action="store_true", help="print every result as CSV")
    output.add_argument("--html", type=Path, metavar="OUT", help="write an interactive report")

    sweep = command(
        "sweep",
        "compare",
        "find the cheapest memory that holds a conversation's facts and meets its needs",
        measuring,
    )
    output = sweep.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print every point as JSON")
    output.add_argument("--html", type=Path, metavar="OUT", help="write a report with the plot")

    convert = command("convert", "commands", "print a conversation file in another format", source)
    convert.add_argument("--to", choices=["scenario", "openai"], default="scenario")
    command("list", "commands", "list the memories and the bundled scenarios", language, plugin)
    check = command("check", "check", "test a strategy of your own, and its exercise", language)
    check.add_argument("file", type=Path, metavar="FILE")
    command("fetch", "commands", "download the models, so that everything then works offline")
    site = command("site", "commands", "write the scenarios and lessons as a static site")
    site.add_argument("folder", type=Path, metavar="DIR")
    site.add_argument("--playground", metavar="URL", help="a live playground, for the challenges")
    site.add_argument(
        "--address", default="", metavar="URL", help="the site's own, for link previews"
    )
    deploy = command("deploy", "deploy", "create or update a Hugging Face Space", language)
    deploy.add_argument("space", metavar="OWNER/NAME")
    kind = deploy.add_mutually_exclusive_group()
    kind.add_argument("--static", action="store_true", help="publish the site, not the app")
    kind.add_argument("--hardware", help="such as cpu-basic; a new Space gets ZeroGPU, zero-a10g")
    deploy.add_argument("--playground", metavar="URL", help="a live one, for the site's challenges")
    deploy.add_argument("--private", action="store_true", help="make a new Space private")
    deploy.add_argument("--replace", action="store_true", help="write over another kind of Space")
    deploy.add_argument("--dry-run", action="store_true", help="only show what would be sent")
    deploy.add_argument("--yes", action="store_true", help="do not ask before sending")
    return top


def main(argv: Sequence[str] | None = None, demo: object = None) -> int:
    """Exits 2 for bad input, and 1 when a lane or a check fails. `serve` launches `demo`, if given."""
    options = parser().parse_args(argv, argparse.Namespace(demo=demo))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # a pipe on Windows could not take Chinese
    try:
        options.plugins = [
            import_module("memories.teaching.plugins").load(path)
            for path in getattr(options, "plugin", [])
        ]
        module = "all_chats" if getattr(options, "all", False) else options.module
        run = getattr(import_module(f"memories.cli.{module}"), f"run_{options.command}")
        return int(run(options) or 0)
    except PlaygroundError as error:
        print("memories:", error.phrase.render(getattr(options, "language", "en")), file=sys.stderr)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # as after `| head`
        return 1
    except OSError as error:
        print("memories:", error, file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 2
