from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from memories.comparison import Comparison
from memories.conversation import Conversation, Turn
from memories.errors import ModelError
from memories.models import encoder
from memories.models.counter import load_counter
from memories.models.embedder import LocalEmbedder, default_embedder
from memories.models.rewrite import Rewrite
from memories.models.summarizer import summarize
from memories.strategies.summarizing import PRESETS
from tests.benchmarks import reader as benchmark

TALK = [Turn("Lovely weather.", "It is."), Turn("Why is the sea salty?", "Rivers bring minerals.")]


def replies(memory, *turns):
    turns = tuple(Turn(turn) if isinstance(turn, str) else turn for turn in turns)
    [lane] = Comparison(Conversation(turns, lanes=(memory,))).run().lanes
    return [step.reply for step in lane.steps if step.reply]


@pytest.mark.parametrize(
    ("said", "asked"),
    [
        ("My name is Priya.", "What's my name?"),
        ("hi, i'm priya", "whats my name"),
        ("I'm Priya, can you help me?", "Do you remember my name?"),
        ("Call me Priya", "who am I"),
        ("My name is Priya.", "我叫什么？"),
        ("我叫Priya", "我叫什么"),
    ],
)
def test_the_name_is_quoted_only_by_lanes_that_hold_it_however_often_it_is_asked(said, asked):
    turns = [said, *TALK, asked, asked]
    for memory in ("buffer", "vector:k=2", "summary", "profile", "hybrid:max_tokens=60"):
        assert all("priya" in reply.quote.lower() for reply in replies(memory, *turns)[1:]), memory
    assert [reply.quote for reply in replies("window:k=2", *turns)[1:]] == [None, None]


def test_a_pets_name_is_not_the_users():
    assert replies("buffer", "My dog's name is Rex.", "What's my name?")[-1].quote is None


def test_chinese_words_match_without_spaces():
    turns = ["我的猫叫豆腐", "今天天气不错", "我喜欢跑步", "我的猫叫什么？"]
    assert replies("buffer", *turns)[-1].text == "你说过：“我的猫叫豆腐”"


@pytest.mark.parametrize("asked", ["What did I just say?", "我刚才说了什么？"])
def test_what_was_just_said_needs_the_latest_turn(asked):
    assert replies("window:k=1", "First", "Second thing", asked)[-1].quote == "Second thing"
    assert replies("none", "First", "Second thing", asked)[-1].quote is None


@pytest.mark.parametrize(
    ("turns", "right"),
    [
        (["Deliver on Monday.", "Make that Thursday.", "Which day is delivery?"], "Thursday"),
        (["I live in Porto.", *TALK, "Actually I moved to Lisbon.", "Where do I live?"], "Lisbon"),
        (["My budget is 300.", "My budget is 450.", "What is my budget?"], "450"),
        (["会议定在周一。", "改成周四吧。", "会议是哪天？"], "周四"),
        (["Deliver on Monday.", "My exam moved to Friday.", "Which day is delivery?"], "Monday"),
    ],
)
def test_a_correction_is_preferred_to_what_it_corrects(turns, right):
    assert right in replies("buffer", *turns)[-1].quote


def test_an_acknowledgement_repeats_nothing():
    assert replies("none", "My code is 4417.")[0].text == "Noted."


def test_the_reader_meets_its_target_on_chats_it_was_not_fitted_to():
    files = [benchmark.DATA / "reader-held-out.jsonl"]
    present, removed, _ = benchmark.accuracy(files, default_embedder())
    assert present >= 0.85
    assert removed >= 0.85


@pytest.mark.parametrize(
    ("facts", "chatter"),
    [
        (
            ["My name is Ada.", "My order is 48213.", "I prefer aisle seats."],
            "Ha, I am rather fond of it.",
        ),
        (["我叫林晓禾。", "订单号是48213。", "我喜欢靠窗的座位。"], "今天的天气看起来真不错。"),
        (["Me llamo Ana.", "Mi pedido es el 48213."], "Hace buen tiempo hoy."),
    ],
)
def test_the_summary_keeps_facts_ahead_of_small_talk_in_their_own_language(counter, facts, chatter):
    turns = tuple(Turn(text, "OK.") for text in [*facts, chatter])
    rewrite = Rewrite("summary", PRESETS["general"], "", turns, sum(map(counter.line, facts)))
    assert summarize(rewrite, counter).splitlines() == facts


def test_the_prompt_steers_the_built_in_summary(counter):
    turns = (Turn("I keep getting headaches."), Turn("We signed the contract."))
    summaries = [
        summarize(Rewrite("summary", PRESETS[p], "", turns, 9), counter)
        for p in ("medical", "legal")
    ]
    assert summaries == [turn.user for turn in turns]


def test_the_counter_does_not_stop_at_the_embedders_limit(counter):
    assert counter.count("word " * 600) == 600
    assert counter.count("<s>") > 1


@pytest.mark.parametrize("name", ["tiktoken:no_such_encoding", "not a model name"])
def test_a_tokenizer_that_cannot_be_had_is_named(name):
    with pytest.raises(ModelError, match=f"The tokenizer {name} could not be loaded: ."):
        load_counter(name)


def test_an_embedder_that_cannot_be_had_is_named():
    with pytest.raises(ModelError, match=r"The embedder not a model name could not be loaded: ."):
        LocalEmbedder("not a model name").query("hello")


def test_long_and_short_jobs_at_once_each_get_their_own_vectors():
    topics = ["rain", "bread", "tides", "violins", "taxes", "glaciers"]
    jobs = [[f"Note {n} is about {topic}." for n in range(120)] for topic in topics[:2]]
    jobs += [[f"Tell me about {topic}.", f"Job {n}"] for n, topic in enumerate(topics)]
    embedder = default_embedder()
    with ThreadPoolExecutor(len(jobs)) as pool:
        results = list(pool.map(embedder.documents, jobs))
    for texts, vectors in zip(jobs, results, strict=True):
        alone = encoder.encode(embedder.name, True, texts)
        assert ((vectors * alone).sum(axis=1) / np.linalg.norm(alone, axis=1)).min() > 0.999


def test_a_preamble_does_not_hide_the_question():
    asked = "Quick memory test while I fill in this vet form: what is my cat called?"
    assert "Miso" in replies("buffer", "My cat is called Miso.", *TALK, asked)[-1].quote


def test_what_the_prompt_says_to_leave_out_is_not_favoured(counter):
    turns = (Turn("I keep getting headaches."), Turn("We signed the contract."))
    rewrite = Rewrite("summary", "Keep symptoms. Leave out contracts.", "", turns, 9)
    assert summarize(rewrite, counter) == turns[0].user
