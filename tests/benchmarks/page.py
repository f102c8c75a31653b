"""The page in a real browser, beside a bare Gradio app in the same browser."""

import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import TimeoutError

from tests.benchmarks import text
from tests.benchmarks.classroom import memory_in_use
from tests.browser.conftest import SETTLED, press
from tests.mock_endpoint import KEY, mock_endpoint
from tests.server import Server, chromium

SIX = ["buffer", "window", "token_buffer", "summary", "summary_buffer", "vector"]
ECHO = """
import gradio as gr
with gr.Blocks(analytics_enabled=False) as app:
    box, out = gr.Textbox(elem_id="in"), gr.Textbox(elem_id="out")
    box.submit(lambda text: text, box, out)
app.launch(theme=gr.themes.Base(font=["sans-serif"], font_mono=["monospace"]))
"""
# From the next Enter until the frame after the condition comes true.
TIMER = """condition => { window.timed = new Promise(resolve => addEventListener('keydown', event => {
    const holds = new Function('all', `return ${condition}`);
    const check = () => holds(selector => [...document.querySelectorAll(selector)])
        ? setTimeout(() => resolve(performance.now() - event.timeStamp)) : requestAnimationFrame(check);
    requestAnimationFrame(check);
}, {once: true, capture: true})) }"""
SCRUB = """async () => {
    const slider = document.querySelector('#timeline'), frames = [];
    let last = await new Promise(requestAnimationFrame);
    for (let turn = Number(slider.max); turn > 0; turn -= Math.ceil(slider.max / 300)) {
        slider.value = turn;
        slider.dispatchEvent(new Event('input'));
        const now = await new Promise(requestAnimationFrame);
        frames.push(now - last);
        last = now;
    }
    return frames;
}"""


def timed(page, box, value, condition):
    page.fill(box, value)
    page.wait_for_timeout(250)
    page.evaluate(TIMER, condition)
    page.keyboard.press("Enter")
    return page.evaluate("window.timed")


def shown(turn):
    return f"all('.lane').every(lane => lane.dataset.turnShown == {turn})"


def opened(browser, server, selector):
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    # The intro plays only on a first visit.
    page.add_init_script(f"localStorage.setItem('memory-playground.visitor', '{'a' * 48}')")
    page.set_default_timeout(300_000)
    page.goto(server.url, wait_until="commit")
    page.wait_for_selector(selector)
    return page


def bring_in(page, turns, language, lanes=SIX):
    press(page, "Your own logs")
    chat = text.as_file(text.conversation(turns, language, lanes))
    started = time.perf_counter()
    page.set_input_files(
        "input[type=file]", {"name": "c", "mimeType": "text/plain", "buffer": chat.encode()}
    )
    page.wait_for_function(
        f"document.querySelectorAll('.lane[data-turn-shown=\"{turns}\"]').length == {len(lanes)}"
    )
    return time.perf_counter() - started


def measure(page, language, echo):
    def report(what, times):
        print(
            f"{what}, {language}: {median(times):.0f} ms, "
            f"{median(times) / echo:.1f}x the echo (worst {max(times):.0f} ms)"
        )

    chance = random.Random(language)
    for turns in (10, 200, 1000):
        print(
            f"import and replay, {turns} turns, {language}: {bring_in(page, turns, language):.1f} s"
        )
        if turns == 200:
            for number, name in [(2, "window"), (5, "summary_buffer"), (6, "vector")]:
                box = f".lane:nth-child({number}) .quick input"
                sizes = range(210, 260, 10) if number == 5 else range(4, 9)
                done = f"all('.lane')[{number - 1}].dataset.spec.endsWith('=%d') && {shown(200)}"
                report(
                    f"retune {name}", [timed(page, box, str(size), done % size) for size in sizes]
                )
            continue
        for kind, mark in (("statement", "."), ("question", "?")):
            times = []
            for _ in range(7):
                turns += 1
                said = text.message(language, chance)[:60].translate(
                    dict.fromkeys(map(ord, ".?!。？！"))
                )
                times.append(timed(page, "#message", said + mark, shown(turns)))
            report(f"typed {kind} near turn {turns // 1000 * 1000 or 10}", times)


def scrub(page):
    """Eight lanes that need no embedder, so that the import does not take minutes."""
    lanes = [*SIX[:5], "summary_window", "keyword:words=the", "weighted"]
    bring_in(page, 10_000, "en", lanes)
    while not idle(page):
        pass
    requests = []
    page.on("request", lambda request: requests.append(request))
    frames = page.evaluate(SCRUB)
    smooth = sum(frame < 33 for frame in frames) / len(frames)
    print(
        f"dragging over 10,000 turns: {smooth:.1%} of frames under 33 ms, {len(requests)} requests"
    )


def idle(page):
    try:
        page.wait_for_event("request", timeout=3000)
    except TimeoutError:
        return True
    return False


def with_a_slow_endpoint(page):
    bring_in(page, 10, "en")
    with mock_endpoint() as mock:
        press(page, "Use a real model")
        page.get_by_label("Who replies").select_option("other")
        for label, value in [("Address", mock.url), ("Model name", "mock"), ("API key", KEY)]:
            page.get_by_label(label).fill(value)
        press(page, "Apply")
        page.wait_for_timeout(4000)
        mock.delay, times = 1, []
        for turn in range(11, 16):
            mock.answer = lambda body, turn=turn: f"Reply {turn} to {hash(str(body))} ends."
            replied = f"all('.lane .answer').filter(a => /^Reply {turn} .*ends/.test(a.textContent)).length == 6"
            times.append(timed(page, "#message", f"Message {turn}", replied))
            page.wait_for_function(SETTLED)
    print(
        f"typed turn with an endpoint that takes 1 s: {median(times) / 1000:.2f} s (worst {max(times) / 1000:.2f} s)"
    )


def run():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        started = time.perf_counter()
        with Server(Path(folder), command=[sys.executable, "-c", ECHO]) as bare:
            page = opened(browser, bare, "#in input, #in textarea")
            first_paint = time.perf_counter() - started
            echoed = "all('#out input, #out textarea')[0].value == '%d'"
            echo = median(
                timed(page, "#in input, #in textarea", str(n), echoed % n) for n in range(1, 12)
            )
            page.close()
        print(f"bare Gradio: first paint {first_paint:.1f} s, echo {echo:.0f} ms")

        started = time.perf_counter()
        with Server(Path(folder)) as server:
            page = opened(browser, server, ".lane:nth-child(3)[data-turn-shown='12']")
            opening = time.perf_counter() - started
            page.wait_for_function(SETTLED)
            filled = time.perf_counter() - started
            print(
                f"start: opening {opening:.1f} s, {opening / first_paint:.1f}x; "
                f"vector lane {filled:.1f} s, {filled / first_paint:.1f}x"
            )
            page.wait_for_timeout(3000)
            print(f"memory at rest: {memory_in_use(server) / 1e9:.2f} GB")
            for language in ("en", "zh"):
                measure(page, language, echo)
            scrub(page)
            with_a_slow_endpoint(page)
