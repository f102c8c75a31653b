"""A real model with no key, and an Ollama that is already running."""

import json

from playwright.sync_api import expect

from memories.models.download import chat_model_folder
from tests.browser.conftest import TIMEOUT, at_turn, lane, open_tab, paste, press, say, settle
from tests.browser.test_forgetting import cell
from tests.local.tiny_model import SMALLEST

CHAT = {
    "lanes": ["buffer", "window:k=1", "summary:max_tokens=60"],
    "turns": [
        {"user": "My name is Ada.", "assistant": "Hello."},
        {"user": "I live in Porto.", "assistant": "A fine city."},
    ],
    "facts": [{"question": "What is my name?", "answer": "Ada"}],
}
# Each set of texts that the lanes show while their replies arrive.
RECORD = """() => {
  window.shown = [];
  const arriving = () => [...document.querySelectorAll('[data-outcome=waiting] .answer')];
  new MutationObserver(() => shown.push(arriving().map((each) => each.textContent)))
    .observe(document.body, { subtree: true, childList: true });
}"""


def test_lanes_stream_real_replies_and_a_real_summary_changes(server, visit):
    chat_model_folder(SMALLEST, lambda _: None)
    page = visit(server.url)
    paste(page, json.dumps(CHAT))
    at_turn(page, 2, 2)
    summary = lane(page, 3).locator(".summary")
    expect(summary).to_contain_text("Picked without a model")

    press(page, "Use a real model")
    page.get_by_label("A model on Hugging Face").fill(SMALLEST)
    page.get_by_label("Reply length").fill("16")
    expect(page.locator("#download-size")).to_have_text("It is already downloaded.")
    expect(page.get_by_label("API key")).to_have_count(0)
    press(page, "Apply")
    expect(page.locator("#notices")).to_contain_text(f"Loading local:{SMALLEST}")
    expect(page.locator("#notices")).not_to_contain_text("Loading", timeout=3 * TIMEOUT)
    at_turn(page, 2, 2)
    settle(page)
    expect(summary).not_to_contain_text("Picked without a model")
    before = summary.locator("li").all_inner_texts()

    page.evaluate(RECORD)
    say(page, "What is my name?", 3)
    together = {
        tuple(texts)
        for texts in page.evaluate("shown")
        if sum(not text.endswith("…") for text in texts) > 1
    }
    assert len(together) > 1
    buffer, window = (lane(page, number).locator(".outcome") for number in (1, 2))
    expect(buffer).to_contain_text("turn 1 is sent word for word")
    expect(window).to_contain_text("left the 1-turn window at turn 2")
    expect(window.locator(".answer")).not_to_contain_text("Ada")

    assert summary.locator("li").all_inner_texts() not in (before, [])
    expect(page.locator(".notice.bad")).to_have_count(0)

    open_tab(page, "map")
    cell(page, 2, 1, 3).click()
    expect(page.locator("#cause")).to_contain_text("left the 1-turn window at turn 2")
    press(page, "Quiz all lanes on it")
    expect(page.locator("#quiz .result").nth(0)).to_have_text("remembered")
    expect(page.locator("#quiz .result").nth(1)).to_have_text("forgot")


def test_a_running_ollama_is_offered_with_its_chat_models(server, visit, ollama, monkeypatch):
    families = {"qwen3:4b": "qwen3", "all-minilm:latest": "bert", "llama3.2:latest": "llama"}
    models = [{"name": name, "details": {"family": of}} for name, of in families.items()]
    monkeypatch.setattr(ollama, "models", models)
    page = visit(server.url)
    press(page, "Use a real model")
    expect(page.locator("#ollama button")).to_have_text(["qwen3:4b", "llama3.2:latest"])
    press(page, "llama3.2:latest")
    expect(page.get_by_label("Address")).to_have_value(f"http://127.0.0.1:{ollama.server_port}/v1")
    expect(page.get_by_label("Model name")).to_have_value("llama3.2:latest")
