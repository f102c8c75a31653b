"""`--model local:NAME`."""

from argparse import Namespace

from rich.filesize import decimal

from memories.cli import source
from memories.cli.progress import download_bar
from memories.errors import ModelError
from memories.models.download import bytes_to_download, chat_model_folder, not_loaded
from memories.models.local.endpoint import LocalEndpoint
from memories.models.local.names import DEFAULT_MODEL, PREFIX
from memories.phrases import say


def endpoint(options: Namespace) -> LocalEndpoint:
    for name in ("base_url", "effort"):
        if getattr(options, name) is not None:
            option = "--" + name.replace("_", "-")
            raise ModelError("{option} does not apply to a local model.", option=option)
    if options.model == PREFIX:
        options.model += DEFAULT_MODEL
    return LocalEndpoint(options.model.removeprefix(PREFIX))


def prepare(options: Namespace, calls: int) -> None:
    """Download the model, if it will be called and is not here yet."""
    name = options.model.removeprefix(PREFIX)
    if not (calls and (size := bytes_to_download(name))):
        return
    source.tell(say("{name} is a download of {size}.", name=name, size=decimal(size)), options)
    source.ask_to_go_on(options)
    with download_bar(options.language) as show:
        try:
            chat_model_folder(name, show)
        except Exception as error:  # the hub, the network and the disk share no base class
            raise not_loaded(say("local model"), name, error) from None
