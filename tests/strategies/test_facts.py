import random
import re
from datetime import date, datetime, timedelta

import pytest
from langchain.agents import create_agent
from langchain.chat_models import init_chat_model
from langchain_core.embeddings import DeterministicFakeEmbedding

from memories import Facts, MemoryMiddleware, Sessions, Turn, WithMemory, limits, open_store
from memories.comparison import Comparison
from memories.context import Change
from memories.conversation import Conversation, Fact
from memories.models.fact_request import FactRequest, renumbered
from tests.mock_endpoint import KEY, is_summary
from tests.strategies.support import Scripted, played, retrieved, why

ANA = {"configurable": {"session_id": "ana", "thread_id": "ana"}}
ERRANDS = [f"I left parcel {n} at the depot on Mill Street." for n in range(100, 160)]


def told(*messages, spec="facts", **options):
    start = datetime(2026, 3, 1)
    turns = [Turn(text, "OK.", start + timedelta(days=at)) for at, text in enumerate(messages)]
    return played(spec, turns, **options)


def current(memory):
    return [fact.text for fact in memory.facts if fact.current]


def new_messages(prompt):
    return prompt.rpartition("New messages:\n")[2]


def follows_moves(prompt):
    """A model that keeps one fact, and finds its id in the prompt."""
    if not (city := re.search(r"User: I (?:live in|moved to) (\w+)", new_messages(prompt))):
        return "NONE"
    known = re.search(r"\[([\d.]+)\] Lives in", prompt)
    return f"UPDATE {known[1]}: Lives in {city[1]}" if known else f"ADD: Lives in {city[1]}"


@pytest.mark.parametrize(
    ("messages", "left"),
    [
        ("I live in Porto.|I moved to Lisbon.", "I moved to Lisbon."),
        ("My name is Ana and I live in Porto.|I moved to Rome.", "My name is Ana|I moved to Rome."),
        ("I live in Porto. Sorry, I live in Braga.", "Sorry, I live in Braga."),
        ("I have a red car.|My son has a car.|I no longer have a car.", "My son has a car."),
        ("I'm allergic to nuts.|I'm not allergic to nuts after all.", ""),
        ("I don't smoke.|I smoke now.", "I smoke now."),
        ("My rent is 900.|My rent is 950.", "My rent is 950."),
        (
            "yoga is monday and gym is friday|gym moved to sunday",
            "yoga is monday|gym moved to sunday",
        ),
        ("The exam is on June 12|Sorry, June 14", "The exam is on June … → Sorry, June 14"),
        ("I like jazz.|I like jazz!", "I like jazz."),
        ("Where is Porto?|What if I moved to Rome?|Book me a table.|That worked, thanks.", ""),
        ('My friend said "I live in Oslo".', ""),
        ("我叫许安然，我住在青岛。|我搬到了长沙。", "我叫许安然|我搬到了长沙。"),
        ("我有一辆车。|我妈有一辆车。|我没有车了。", "我妈有一辆车。"),
        ("聚餐定在周一|不对，改成周四", "聚餐定在… → 不对，改成周四"),
    ],
)
def test_the_stand_in_keeps_what_is_still_true(messages, left):
    assert "|".join(current(told(*messages.split("|")))) == left


@pytest.mark.parametrize(
    "messages",
    [
        "My sister is a nurse.|My sister is 30.|My sister lives in Leeds.",
        "My dog is called Rex.|My dog is sick now.",
        "I have a cat called Tofu.|I adopted a cat called Miso.",
        "I like sailing.|I don't like it anymore.",
        "I ran 5 km on Monday.|I ran 7 km on Friday.",
        "The room is 407.|Actually the exam is on 23 May.",
        "We are flying to Tokyo in May.|The wedding is in Kyoto.",
    ],
)
def test_the_stand_in_lets_facts_stand_side_by_side(messages):
    assert current(told(*messages.split("|"))) == messages.split("|")


def test_named_speakers_have_their_own_facts():
    turns = [
        Turn("Jon: I live in Leeds.", "Gina: I live in York."),
        Turn("Jon: I moved to Bath.", "Gina: Wow!"),
    ]
    text = played("facts", turns).recall("Where does Gina live?").text()
    assert text.split("\n")[1:] == ["Gina: I live in York.", "Jon: I moved to Bath."]


def test_the_log_and_the_facts_are_dated():
    memory = told(
        "I live in Porto.", "I have a car.", "I moved to Lisbon.", "I no longer have a car."
    )
    assert [(entry.turn, entry.day.day, entry.change) for entry in memory.log] == [
        (1, 1, Change("added", "I live in Porto.")),
        (2, 2, Change("added", "I have a car.")),
        (3, 3, Change("updated", "I moved to Lisbon.", "I live in Porto.")),
        (4, 4, Change("retired", "I have a car.")),
    ]
    porto = memory.facts[0]
    assert (porto.turn, porto.retired_turn, porto.retired_day) == (1, 3, date(2026, 3, 3))
    assert memory.changes() == (Change("retired", "I have a car."),)
    [piece] = memory.recall("Do I live in Porto, and have I a car?").pieces
    assert (piece.text, piece.turns, piece.day) == (
        "User: I moved to Lisbon.",
        (3,),
        date(2026, 3, 3),
    )
    memory.save(Turn("Thanks!", "Any time."))
    assert memory.changes() == ()
    assert [why(memory, number) for number in (1, 2, 4, 5)] == [
        "“I live in Porto.” was replaced at turn 3",
        "“I have a car.” was retired at turn 4",
        "turn 4 retired a fact, and added none",
        "no new fact was drawn from turn 5",
    ]


def test_a_question_gets_its_fact_and_those_that_always_matter():
    first = ["My name is Ana.", "I'm allergic to peanuts.", "The locker code is 4417."]
    memory = told(*first, *ERRANDS, max_tokens=160)
    assert 3 in retrieved(memory, "What opens the locker?")
    for query in ("What do you know about me?", "Book me a restaurant", "你了解我什么？", ""):
        assert {1, 2} <= set(retrieved(memory, query))
    absent = min(set(range(1, 64)) - set(retrieved(memory, "Who am I?")))
    assert re.fullmatch(r"ranked \d+\w\w at .*160 tokens", why(memory, absent, "Who am I?"))


@pytest.mark.parametrize(
    ("answer", "left"),
    [
        ("Sure! Here are the changes:\n```\n- **Add:** Has a cat\n```", ["Old", "Has a cat"]),
        ("1. update [1.1]: New", ["New"]),
        ("[1.1] New\n- [new] Has a pet", ["New", "Has a pet"]),
        ("[1.1] My lease ended.", ["My lease ended."]),
        *[
            (text, [])
            for text in ("[1.1] ended", "[1.1] Old (ended)", "[1.1] “ended”", "【1.1】作废")
        ],
        ("[新增] 有一只猫", ["Old", "有一只猫"]),
        ("[1.1] Old\n[2.1] I have a cat\n[2.2] I drink water", ["Old", "I have a cat"]),
        ("UPDATE: 1.1 - New", ["New"]),
        ("“I have a cat.” -> UPDATE 1.1: New", ["New"]),
        ("更新 1．1：住在长沙\n• 新增：有一只猫", ["住在长沙", "有一只猫"]),
        ("delete fact 1.1 (no longer true)", []),
        ("ADD: 2.5 kg is my limit", ["Old", "2.5 kg is my limit"]),
        ('ADD [2.1]: "Has a cat"', ["Old", "Has a cat"]),
        ("UPDATE 9.9: New\nRETIRE 7.1\nRETIRE", ["Old", "New"]),
        ("UPDATE 1.1: One\nUPDATE 1.1: Two", ["One", "Two"]),
        ("ADD: old.\nUPDATE 1.1: Old\nUPDATE 1.1:", ["Old"]),
        ("Facts about the cat:\n- I have a cat\nHope that helps!", ["Old", "I have a cat"]),
        *[(text, ["Old"]) for text in ("NONE", "Nothing.", "ADD: none", "无", "New York is far.")],
    ],
)
def test_a_models_answer_is_read_tolerantly(answer, left):
    llm = Scripted(script=["ADD: Old", answer])
    assert current(told("Hello.", "I have a cat.", llm=llm)) == left


def test_a_known_fact_repeated_under_another_id_ends_nothing():
    llm = Scripted(script=["ADD: Is Ana\nADD: Has a cat", "UPDATE 1.1: Has a cat"])
    assert current(told("I'm Ana, with a cat.", "Hello.", llm=llm)) == ["Is Ana", "Has a cat"]


def test_a_repeated_fact_takes_no_second_id_by_which_it_could_be_replaced():
    script = ["[new] Is Ana", "[1.1] Is Ana\n[new] Has a cat", "[2.1] Has a dog"]
    memory = told("I'm Ana.", "I have a cat.", "And a dog.", llm=Scripted(script=script))
    assert current(memory) == ["Is Ana", "Has a cat", "Has a dog"]


def test_ids_in_brackets_follow_their_turns_when_old_ones_are_dropped():
    assert renumbered("[new] 2.5 kg\n[12.1] Rome\n[13.2] ended", 10) == (
        "[new] 2.5 kg\n[2.1] Rome\n[3.2] ended"
    )


def test_the_request_is_in_the_conversations_language_and_has_the_question_answered():
    llm = Scripted()
    played("facts", [Turn("你好", "你好！你叫什么？"), Turn("许安然", "记住了。")], llm=llm)
    assert (
        llm.prompts[1]
        .rpartition("\n\n")[0]
        .endswith("新消息：\n助手：你叫什么？\n用户：许安然\n助手：记住了。")
    )
    assert re.findall("[A-Za-z]+", llm.prompts[1]) == []


def test_each_turn_takes_one_call_that_shows_a_few_related_facts():
    def copies(prompt):
        return "ADD: " + new_messages(prompt).split("\n")[0]

    llm = Scripted(script=["ADD: Works as a nurse"], then=copies)
    told("I'm a nurse.", *ERRANDS, "I have a new job at the hospital.", llm=llm)
    assert len(llm.prompts) == 62
    assert max(len(re.findall(r"^\[[1-9]", each, re.MULTILINE)) for each in llm.prompts) <= 18
    assert "[1.1] Works as a nurse" in llm.prompts[-1]


def test_the_next_call_catches_up_on_a_failed_one():
    llm = Scripted(script=[OSError(), "ADD: Has a cat\nADD: Lives in Porto"])
    memory = told("I live in Porto.", llm=llm)
    assert "I live in Porto." in memory.recall("Where?").text()
    assert "failed" in why(memory, 1)
    memory.save(Turn("I have a cat.", "Nice."))
    assert [(fact.text, fact.turn) for fact in memory.facts] == [
        ("Has a cat", 2),
        ("Lives in Porto", 1),
    ]
    assert len(llm.prompts) == 2 and not memory.recall("Where?").kept


def test_a_message_too_long_for_the_model_is_read_in_portions():
    def short_sighted(prompt):
        codes = re.findall(r"code\d+", prompt)
        return OSError() if len(prompt) > 4000 else "\n".join(f"ADD: {c}" for c in codes) or "NONE"

    long = " ".join(f"code{n} {'filler ' * 40}" for n in range(40))
    memory = told(long, *["Go on."] * 12, llm=Scripted(then=short_sighted))
    assert [(fact.text, fact.turn) for fact in memory.facts] == [(f"code{n}", 1) for n in range(40)]


@pytest.mark.parametrize("seed", range(5))
def test_whatever_a_model_answers_the_log_gives_the_facts_that_are_sent(seed):
    chance = random.Random(seed)

    def line():
        name, text = f"{chance.randint(1, 12)}.{chance.randint(1, 2)}", f"x{chance.randrange(15)}y"
        return chance.choice([f"ADD: {text}", f"UPDATE {name}: {text}", f"RETIRE {name}", "Hm"])

    llm = Scripted(then=lambda _: OSError() if chance.random() < 0.2 else f"{line()}\n{line()}")
    memory, true = Facts(llm=llm, max_tokens=10_000), set()
    for _ in range(30):
        memory.save(Turn("Go on.", "OK."))
        for change in memory.changes():
            true -= {change.before, change.text}
            true |= set() if change.action == "retired" else {change.text}
        assert sorted(re.findall(r"x\d+y", memory.recall("Which?").text())) == sorted(true)


def test_beside_a_window_nothing_is_sent_twice():
    memory = told("I live in Porto.", "I have a cat.", spec="combined:of=window(k=1)|facts")
    text = memory.recall("Where do I live?").text()
    assert (text.count("Porto"), text.count("cat")) == (1, 1)


def test_a_lane_holds_the_new_value_and_says_why_the_old_is_gone():
    messages = ["My name is Ana and I live in Porto.", "I moved to Ghent.", "Where do I live?"]
    facts = (Fact("Who am I?", ("Ana",), turn=1), Fact("Where was my home?", ("Porto",), turn=1))
    turns = tuple(map(Turn, messages))
    last = Comparison(Conversation(turns, facts=facts, lanes=("facts",))).run().lanes[0].steps[-1]
    assert "Ghent" in last.reply.text
    assert [last.verdicts[fact].state for fact in facts] == ["retrieved", "lost"]


@pytest.mark.parametrize("with_a_model", [False, True])
@pytest.mark.parametrize("through", ["runnable", "middleware"])
def test_a_later_session_has_the_facts_and_pays_for_none_again(
    mock, tmp_path, through, with_a_model
):
    mock.answer = lambda body: follows_moves(body["messages"][-1]["content"])
    writer = init_chat_model("openai:mock", base_url=mock.url, api_key=KEY, streaming=True)
    llm = Scripted()
    for words in ("I live in Porto.", "I moved to Lisbon.", "Where do I live?"):
        store = open_store(f"sqlite:///{tmp_path / 'chats.db'}")
        memory = Facts(llm=writer if with_a_model else None)
        if through == "runnable":
            WithMemory(llm, memory, store=store).invoke(words, ANA)
        else:
            agent = create_agent(llm, [], middleware=[MemoryMiddleware(memory, store=store)])
            agent.invoke({"messages": [("user", words)]}, ANA)
        store.close()
    assert "Lisbon" in llm.prompts[-1] and "Porto" not in llm.prompts[-1]
    assert sum(map(is_summary, mock.requests)) == 3 * with_a_model


def test_saved_answers_hold_when_other_facts_would_be_shown(tmp_path, monkeypatch):
    llm, address = Scripted(then=follows_moves), f"sqlite:///{tmp_path / 'chats.db'}"
    first = Sessions("facts", llm=llm, store=address)
    for words in ("I live in Porto.", "I moved to Lisbon."):
        first.save("ana", Turn(words, "OK."))
    monkeypatch.setattr(FactRequest, "lines", lambda self: pytest.fail("it was worded again"))
    later = Sessions("facts", llm=llm, store=address, embeddings=DeterministicFakeEmbedding(size=8))
    assert [piece.text for piece in later.recall("ana", "Where?").pieces] == [
        "User: Lives in Lisbon"
    ]
    first.store.close()
    later.store.close()


def test_a_full_session_keeps_the_facts_of_the_turns_that_stay(monkeypatch):
    monkeypatch.setattr(limits, "TURNS", 20)
    llm = Scripted(then=follows_moves)
    sessions, moves = Sessions("facts", llm=llm), {8: "I live in Porto.", 15: "I moved to Lisbon."}
    for number in range(1, 26):
        sessions.save("ana", Turn(moves.get(number, f"Message {number}."), "OK."))
    assert [piece.text for piece in sessions.recall("ana", "Where?").pieces] == [
        "User: Lives in Lisbon"
    ]
    assert len(llm.prompts) == 25
