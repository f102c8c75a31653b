import pytest
from langchain_core.messages import AIMessage

from memories import ToolCall, Turn, create
from memories.errors import ModelError, StoppedError
from memories.models.model_set import ModelSet
from memories.strategies.shared.running_summary import PRESETS
from tests.strategies.support import CHAT, Scripted, kept, numbered, played, why

SUMMARIZING = ["summary", "summary:every=4", "summary_buffer", "summary_window", "profile"]


@pytest.mark.parametrize("spec", SUMMARIZING)
def test_a_wordy_summarizer_is_held_to_the_limit(spec, counter):
    memory = played(spec, numbered(12), max_tokens=40, llm=Scripted(then=lambda _: "word " * 200))
    context = memory.recall("")
    assert context.summary
    assert sum(counter.count(message.text) for message in context.messages()) <= 40


@pytest.mark.parametrize("failure", [RuntimeError("boom sk-secret"), "", "<think>hm"])
@pytest.mark.parametrize("spec", SUMMARIZING)
def test_a_failed_summary_loses_no_turn_and_the_next_catches_up(spec, failure):
    llm = Scripted(script=[failure])
    memory = played(spec, [], max_tokens=60, llm=llm)
    for turn in numbered(12):
        memory.save(turn)
        assert not any(word in memory.recall("").text() for word in ("boom", "fail", "hm"))
    seen = "\n".join([*llm.prompts[1:], memory.recall("").text()])
    assert all(turn.user in seen for turn in numbered(12))
    assert memory.failure is None


def test_turns_wait_word_for_word_while_the_summarizer_is_down():
    memory = played("summary:max_tokens=30", numbered(5), llm=Scripted(script=[OSError()] * 5))
    assert kept(memory)[-1] == 5
    assert why(memory, 1) == "the summarizer failed, and turn 1 is waiting for it"
    assert str(memory.failure) == "The summarizer failed: OSError"


@pytest.mark.parametrize("spec", SUMMARIZING)
def test_each_turn_reaches_the_summarizer_once(spec):
    llm = Scripted()
    memory = played(spec, numbered(40), llm=llm)
    counts = ["".join(llm.prompts).count(turn.user) for turn in numbered(40)]
    assert memory.folded > 20
    assert counts == [1] * memory.folded + [0] * (40 - memory.folded)


@pytest.mark.parametrize("said", ["我叫李明，我的猫叫豆腐。", "Me llamo Lucía y tengo 34 años."])
def test_the_summary_is_in_the_conversations_language(said):
    assert said.rstrip("。.") in played("summary", [Turn(said)]).recall("").summary
    llm = Scripted()
    played("summary", [Turn(said)], llm=llm)
    assert ("使用中文" if "我" in said else "Use the conversation's language") in llm.prompts[0]


def test_braces_and_special_tokens_are_plain_text():
    said = 'My config is {"port": 80} {history} <|endoftext|>'
    llm = Scripted(then=lambda _: said)
    memory = played("summary_window:prompt='Keep {this}.'", [Turn(said)] * 2, llm=llm)
    assert llm.prompts[1].count(said) == 2 and "Keep {this}." in llm.prompts[1]
    assert [message.text for message in memory.recall("").messages()] == [
        f"Summary:\n{said}",
        said,
        said,
    ]


def test_thinking_is_never_part_of_a_summary():
    llm = Scripted(script=["<think>Let me see.</think>\nShe is Priya."])
    assert played("summary", CHAT[:1], llm=llm).recall("").summary == "She is Priya."


def test_summary_replaces_the_turns():
    memory = played("summary")
    assert kept(memory) == [] and "Priya" in memory.recall("").summary
    assert why(memory, 4) == "turn 4 was folded into the summary"


def test_every_summarizes_in_batches_and_keeps_the_rest_verbatim():
    llm = Scripted()
    memory = played("summary:every=3", numbered(8), llm=llm)
    assert (len(llm.calls), kept(memory)) == (2, [7, 8])


def test_after_stays_a_buffer_for_that_many_turns():
    llm = Scripted()
    memory = played("summary:after=3", CHAT[:3], llm=llm)
    assert (len(llm.calls), kept(memory)) == (0, [1, 2, 3])
    memory.save(CHAT[3])
    assert (len(llm.calls), kept(memory)) == (1, [])


@pytest.mark.parametrize("setting", ["every=50", "after=50"])
def test_overflow_brings_a_summary_forward(setting):
    assert "Priya" in played(f"summary:max_tokens=40,{setting}").recall("").summary


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_instructs_the_summarizer_unless_there_is_a_prompt(preset):
    llm = Scripted()
    played(f"summary:preset={preset}", CHAT[:1], llm=llm)
    played(f"summary:preset={preset},prompt='Only verbs.'", CHAT[:1], llm=llm)
    assert [PRESETS[preset] in prompt for prompt in llm.prompts] == [True, False]
    assert "Only verbs." in llm.prompts[1]


def test_summary_buffer_summarizes_nothing_until_it_overflows():
    llm = Scripted()
    assert len(kept(played("summary_buffer", llm=llm))) == 6 and not llm.calls
    memory = played("summary_buffer:max_tokens=60", llm=llm)
    (summary,) = memory.recall("").pieces
    assert [*summary.turns, *kept(memory)] == [1, 2, 3, 4, 5, 6]


def test_summary_window_summarizes_the_recent_turns_too():
    memory = played("summary_window:k=2")
    assert kept(memory) == [5, 6]
    assert list(memory.recall("").pieces[0].turns) == [1, 2, 3, 4, 5, 6]


def test_profile_replaces_a_value_that_changes():
    memory = played("profile", [*CHAT, Turn("I live in Oslo."), Turn("I moved to Bergen.")])
    text = memory.recall("").text()
    assert "Priya" in text and "Bergen" in text and "Oslo" not in text
    assert why(memory, 4) == "the profile took no row for it from turn 4"


def with_a_context_of(characters):
    return Scripted(then=lambda prompt: "Notes." if len(prompt) <= characters else OSError())


WORDS = [f"w{n}x" for n in range(6000)]


@pytest.mark.parametrize("spec", SUMMARIZING)
@pytest.mark.parametrize(
    "long",
    [
        Turn(" ".join(WORDS), "Seen."),
        Turn("Write it out.", " ".join(WORDS)),
        Turn("Look.", "Seen.", tools=(ToolCall.of("log", {"day": 1}, "\n".join(WORDS)),)),
    ],
    ids=["message", "reply", "result"],
)
def test_a_turn_too_long_for_the_summarizer_is_folded_in_portions(spec, long):
    llm = with_a_context_of(4000)
    memory = played(spec, [long, *numbered(8)], llm=llm)
    read = [word for prompt in llm.prompts if len(prompt) <= 4000 for word in prompt.split()]
    assert [word for word in read if word[0] + word[-1] == "wx"] == WORDS
    assert memory.failure is None and memory.folded and len(llm.calls) < 35


def test_an_outage_costs_one_short_call_a_turn_and_its_backlog_is_folded_after_it():
    llm = with_a_context_of(0)
    memory = played("summary", numbered(400), llm=llm)
    assert len(llm.calls) <= 402 and max(map(len, llm.prompts)) < 4000
    llm.then = with_a_context_of(8000).then
    llm.calls.clear()
    memory.save(Turn("Hello."))
    assert memory.folded == 401 and len(llm.calls) < 10


def test_portions_play_back_from_their_results_with_the_right_origins():
    recorded, built_in = [], ModelSet().rewrite

    def record(rewrite):
        fits = len(rewrite.prompt()) < 4000
        recorded.append((rewrite, built_in(rewrite) if fits else None))
        return answer(recorded[-1][1])

    def play_back(rewrite):
        asked, text = recorded.pop(0)
        assert asked == rewrite
        return answer(text)

    def answer(text):
        if text is None:
            raise ModelError("Stopped.")
        return text

    turns = [CHAT[0], Turn("ok. " * 4000 + "My order is 48213."), CHAT[1]]
    first, again = (
        played("summary", turns, models=ModelSet(rewriter=r)) for r in (record, play_back)
    )
    assert not recorded and first.recall("").pieces == again.recall("").pieces
    origins = dict(zip(first.summary.split("\n"), first.origins, strict=True))
    assert [origins[line] for line in (CHAT[0].user, "My order is 48213.", CHAT[1].user)] == [
        1,
        2,
        3,
    ]


@pytest.mark.parametrize(
    "ending",
    [
        {"finish_reason": "length"},
        {"finish_reason": "MAX_TOKENS"},
        {"stop_reason": "max_tokens"},
        {"done_reason": "length"},
        {"status": "incomplete"},
    ],
)
def test_a_summary_that_was_cut_off_does_not_replace_a_whole_one(ending):
    llm = Scripted(script=["Name: Odile.", AIMessage("Name: Od", response_metadata=ending)])
    memory = played("summary", CHAT[:2], llm=llm)
    assert (memory.summary, kept(memory)) == ("Name: Odile.", [2])
    assert "cut off" in str(memory.failure)


def test_a_stop_is_no_failure():
    memory = create("summary", llm=Scripted(script=[StoppedError()]))
    with pytest.raises(StoppedError):
        memory.save(CHAT[0])
    assert memory.failure is None
