import gc
import sys
import uuid

import pytest

from memories.caches import forget_texts
from memories.comparison import Comparison
from memories.conversation import Conversation, Fact, ToolCall, Turn
from memories.models.embedder import default_embedder
from memories.models.tokenizer import default_counter
from memories.redaction import redacted
from memories.standins import intents

LANES = ("buffer", "summary", "summary_buffer:max_tokens=30", "vector", "hybrid", "profile")


def play(number, redact=False):
    """The marker travels as a number, so that the test itself holds no string with it."""
    marker = f"zq{number:x}"
    turns = (
        Turn(f"My name is {marker.title()}. My phone is 212-555-0187."),
        Turn(f"我住在{marker}。", f"{marker}很好。"),
        Turn("Look it up.", "Done.", tools=(ToolCall.of("find", {"q": marker}, marker),)),
        Turn(f"What is my name? Is it {marker}?"),
    )
    conversation = Conversation(
        turns,
        notes=f"The door code is {marker}.",
        facts=(Fact("What is my name?", (marker,)),),
        lanes=(*LANES, f"keyword:words={marker}"),
        redact=redact,
    )
    Comparison(redacted(conversation)).run()


def strings_with(number):
    """The collector tracks no strings, and not every tuple or dict, so referents are followed."""
    gc.collect()
    marker = f"zq{number:x}"[:12]  # a stem may have lost its ending
    waiting, seen, found = gc.get_objects(), {id(marker)}, 0
    others = (frame for frame in sys._current_frames().values() if frame is not sys._getframe(1))
    waiting += [frame.f_locals for frame in others]
    while waiting:
        if id(item := waiting.pop()) in seen:
            continue
        seen.add(id(item))
        if type(item) is str:
            found += marker in item.lower()
        else:
            waiting += gc.get_referents(item)
            waiting += item if type(item) is dict else ()  # keys that are strings are no referents
    return found


@pytest.mark.parametrize("redact", [False, True])
def test_no_text_of_a_dropped_conversation_stays_in_the_process(redact):
    number = uuid.uuid4().int >> 64
    play(number, redact)
    assert strings_with(number)
    forget_texts()
    assert not strings_with(number)


def test_vectors_models_and_fitted_classifiers_stay(monkeypatch):
    play(1)
    embedder, counter = default_embedder(), default_counter()
    fitted = intents._coefficients(embedder)
    vector = embedder.query("Where do I live?")
    forget_texts()
    monkeypatch.setattr(embedder, "_embed", None)
    assert (default_embedder().query("Where do I live?") == vector).all()
    assert default_counter() is counter
    assert intents._coefficients(embedder) is fitted
