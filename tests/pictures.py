"""Remakes the README's animation and the link preview: `python -m tests.pictures`."""

import io
import tempfile
from pathlib import Path

from PIL import Image

from memories.export.report import PREVIEW
from tests.browser.conftest import at_turn, settle
from tests.server import Server, chromium
from tests.support import ROOT


def opened(browser, server, width, height):
    page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
    page.goto(server.url)
    page.wait_for_selector(".lane")
    settle(page)
    return page


def picture(page):
    page.wait_for_timeout(300)
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        chromium() as browser,
    ):
        preview = picture(opened(browser, server, 1440, 756)).resize((1200, 630), Image.LANCZOS)
        preview.quantize(128, Image.FASTOCTREE).save(PREVIEW, optimize=True)

        page = opened(browser, server, 1280, 760)
        frames = [picture(page)]  # the end comes first, for viewers that show only one frame
        last = int(page.locator("#timeline").input_value())
        for turn in range(1, last):
            page.locator("#timeline").fill(str(turn))
            page.locator("#timeline").blur()
            at_turn(page, turn, last)
            frames.append(picture(page))
    first, *rest = (frame.quantize(128, Image.FASTOCTREE) for frame in frames)
    durations = [4500] + [900] * len(rest)
    first.save(
        ROOT / "assets/demo.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
