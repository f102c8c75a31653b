"""Four lanes at turn 20 on a local model, against four plain `generate` calls.

python -m tests.benchmarks.local_model [NAME]
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from memories.comparison import Comparison
from memories.comparison.comparison import DEFAULT_LANES
from memories.conversation import ModelChoice
from memories.models.download import chat_model_folder
from memories.models.local.endpoint import LocalEndpoint
from memories.teaching import scenarios

TURN, REPLY_TOKENS = 20, 40


def prompts_at(turn):
    chat = scenarios.load("long-chat", "en")
    played = Comparison(replace(chat, turns=chat.turns[:turn], lanes=DEFAULT_LANES, facts=())).run()
    question = replace(chat.turns[turn - 1], assistant=None)
    return [lane.steps[-1].calls[0].context.prompt(chat.system, question) for lane in played.lanes]


def timed(work):
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def in_lanes(name, turns):
    """As the page does it, through the child process. Loading is not timed."""
    endpoint = LocalEndpoint(name)
    endpoint.complete(ModelChoice(name, reply_tokens=2), [{"role": "user", "content": "Hi"}])
    complete = partial(endpoint.complete, ModelChoice(name, reply_tokens=REPLY_TOKENS))
    with ThreadPoolExecutor(len(DEFAULT_LANES)) as pool:
        results = [timed(lambda each=each: list(pool.map(complete, each))) for each in turns]
    endpoint.runner.end()
    return results


def one_by_one(folder, prompts):
    """On the same device and in the same number format, with transformers' own attention and cache."""
    from transformers import AutoModelForCausalLM, AutoTokenizer

    from memories.models.local.loading import best_device, best_dtype

    device = best_device()
    tokenizer = AutoTokenizer.from_pretrained(folder)
    network = AutoModelForCausalLM.from_pretrained(folder, dtype=best_dtype(device)).to(device)

    def generate(messages, most=REPLY_TOKENS):
        inputs = tokenizer.apply_chat_template(
            messages, add_generation_prompt=True, enable_thinking=False, return_tensors="pt"
        ).to(device)
        output = network.generate(**inputs, max_new_tokens=most, do_sample=False)
        reply = output[0, inputs["input_ids"].shape[1] :]
        return tokenizer.decode(reply, skip_special_tokens=True).strip()

    generate([{"role": "user", "content": "Hi"}], 2)
    print(f"On {device}, in {network.dtype}")
    return timed(lambda: [generate(messages) for messages in prompts])


def run(name="HuggingFaceTB/SmolLM2-1.7B-Instruct"):
    folder, turns = (
        chat_model_folder(name, lambda _: None),
        [prompts_at(TURN - 1), prompts_at(TURN)],
    )
    (_, cold), (completions, seconds) = in_lanes(name, turns)
    texts, plain = one_by_one(folder, turns[-1])
    for lane, done, text in zip(DEFAULT_LANES, completions, texts, strict=True):
        sent, written, reused = done.usage
        same = "the same reply" if done.text == text else "ANOTHER REPLY"
        print(f"{lane:30} {sent:4} tokens in, {reused:4} reused, {written:2} out: {same}")
    print(f"{name}, four lanes at turn {TURN - 1}, with nothing to reuse: {cold:.1f} s")
    print(f"At turn {TURN}: {seconds:.1f} s, against {plain:.1f} s for four plain calls")
    print(f"{plain / seconds:.1f} times as fast")


if __name__ == "__main__":
    run(*sys.argv[1:2])
