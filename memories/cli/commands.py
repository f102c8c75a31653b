"""The small commands."""

from argparse import Namespace
from concurrent.futures import wait


def run_serve(options: Namespace) -> None:
    from memories.ui.serve import serve

    serve(options)


def run_convert(options: Namespace) -> None:
    from memories.cli import source
    from memories.formats import messages, scenario

    chat = source.load(options)
    if options.to == "openai":
        print(messages.write(chat.conversation))
    else:
        print(scenario.write(chat.conversation, chat.saved_answers), end="")


def run_list(options: Namespace) -> None:
    from memories.cli.tables import print_table
    from memories.phrases import Phrase, say
    from memories.strategies import REGISTRY, spec
    from memories.teaching import scenarios

    memories = [[spec.write(each, {}), Phrase(each.guide.how)] for each in REGISTRY.values()]
    print_table([say("Memory"), ""], memories, options.language)
    bundled = [[name, scenarios.load(name, options.language).title] for name in scenarios.names()]
    print_table([say("Scenarios"), ""], bundled, options.language)


def run_fetch(options: Namespace) -> None:
    from memories.cli.progress import download_bar
    from memories.models.embedder import default_embedder
    from memories.models.tokenizer import default_counter
    from memories.standins.intents import fit

    print(f"Tokenizer: {default_counter().name}")
    embedder = default_embedder()
    loading = embedder.start()
    with download_bar() as show:
        while not wait([loading], timeout=0.2).done:
            show(embedder.downloaded or 0)
    loading.result()
    fit(embedder)  # which also keeps the vectors of the finder's examples
    print(f"Embedder: {embedder.name}\nBoth are on disk. Everything now works with no network.")


def run_site(options: Namespace) -> None:
    from memories.export.static_site import LOCAL, write_site

    write_site(options.folder, options.playground or LOCAL, options.address)
    print(options.folder / "index.html")
