"""`memories deploy`: shows what would go to a Space, asks, and sends it."""

from argparse import Namespace

from huggingface_hub import get_token

from memories.errors import PlaygroundError
from memories.export import space_files, space_upload
from memories.export.space_files import ZERO_GPU, Files
from memories.export.space_upload import ExistingSpace
from memories.phrases import Phrase, say


def run_deploy(options: Namespace) -> int:
    def tell(phrase: Phrase) -> None:
        print(phrase.render(options.language))

    space, sdk = options.space, "static" if options.static else "gradio"
    _check(options)
    has_token = bool(get_token())
    if not (has_token or options.dry_run):
        raise PlaygroundError(
            "There is no Hugging Face token. Run `hf auth login`, or set HF_TOKEN to one with write access."
        )
    existing = space_upload.look_up(space) if has_token else None
    if existing and not options.replace:
        _refuse_to_replace(space, existing, sdk)
    if existing and options.private and not existing.private:
        raise PlaygroundError(
            "{name} exists and is public. Make it private in its settings, or leave out --private.",
            name=space,
        )

    present = existing.hardware if existing and existing.sdk == sdk else None
    hardware = None if options.static else options.hardware or present or ZERO_GPU
    files = _files(options, hardware)
    removed = sorted(existing.deployed - files.keys()) if existing else []
    for name, content in files.items():
        print(f"{len(content):>11,}  {name}")
    for phrase in _plan(options, existing, hardware, files, removed):
        tell(phrase)
    if not has_token:
        tell(say("There is no token, so the Hub was not asked whether the Space exists."))
    if options.dry_run or not (options.yes or _confirmed(options.language)):
        tell(say("Nothing was sent."))
        return 0 if options.dry_run else 1

    if not existing:
        space_upload.create(space, sdk, hardware, options.private)
    address = space_upload.upload(space, files, removed, existing.commit if existing else None)
    tell(say("Uploaded. The Space builds and then runs at {address}", address=address))
    if existing and hardware and hardware != present:
        space_upload.request_hardware(space, hardware)
    return 0


def _check(options: Namespace) -> None:
    space_upload.check_name(options.space)
    if options.hardware:
        space_upload.check_hardware(options.hardware)
    if options.playground and not options.static:
        raise PlaygroundError("--playground goes with --static.")


def _refuse_to_replace(space: str, existing: ExistingSpace, sdk: str) -> None:
    if existing.is_another_app:
        raise PlaygroundError(
            "{name} exists and is not a playground. Choose another name, or add --replace to write over it.",
            name=space,
        )
    if existing.sdk != sdk:
        raise PlaygroundError(
            "{name} is a {present} Space, and this would make it a {wanted} one. Choose another name or add --replace.",
            name=space,
            present=existing.sdk,
            wanted=sdk,
        )


def _files(options: Namespace, hardware: str | None) -> Files:
    if options.static:
        files = space_files.site_files(options.space, options.playground)
    else:
        files = space_files.app_files(hardware)
    space_files.refuse_keys(files)
    return space_upload.with_manifest(files)


def _plan(
    options: Namespace,
    existing: ExistingSpace | None,
    hardware: str | None,
    files: Files,
    removed: list[str],
) -> list[Phrase]:
    size = f"{sum(map(len, files.values())):,}"
    plan = [say("{count} file(s), {size} bytes.", count=len(files), size=size)]
    if existing:
        plan += [say("Removes {file}, left from an earlier upload.", file=name) for name in removed]
        theirs = existing.files - existing.deployed - {space_upload.MANIFEST}
        if overwritten := ", ".join(sorted(theirs & files.keys())):
            plan.append(say("Writes over files that it did not upload: {files}", files=overwritten))
        plan.append(say("Updates {name}, and leaves who can see it unchanged.", name=options.space))
    elif options.private:
        plan.append(say("Creates {name} as a private Space.", name=options.space))
    else:
        plan.append(say("Creates {name} as a public Space.", name=options.space))
    if hardware == ZERO_GPU:
        plan.append(say("Hardware: ZeroGPU."))
    elif hardware:
        plan.append(say("Hardware: {name}, which Hugging Face may charge for.", name=hardware))
    return plan


def _confirmed(language: str) -> bool:
    try:
        return input(say("Send it? [y/N] ").render(language)).strip().lower() in ("y", "yes")
    except EOFError:
        raise PlaygroundError("Nobody answered, so nothing was sent. Add --yes.") from None
