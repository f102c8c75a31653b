"""Verdicts and needs against an oracle that shares nothing with the judge.

The generator knows which sentences carry each fact, so the oracle only looks for them with `in`.
"""

import json
import random
from collections import namedtuple

import pytest

from memories.comparison import Comparison
from memories.conversation import Conversation, Fact, ToolCall, Turn
from memories.export import results

# Each topic is: question, values, statement, correction, change back, restatement, decoys.
TOPICS = {
    "en": """
        What is my name?|Marta,Tobias,Ingrid|My name is {}.|Sorry, my name is actually {}.|No, my name is {} after all.|As I said, my name is {}.|My neighbour {} plays the drums.|Who wrote the novel {}?
        Where do I live?|Porto,Leeds,Osaka|I live in {}.|I have moved to {}.|I have moved back to {}.|Remember that I live in {} these days.|My parcel from {} is late.|My sister lives in {}.|Is {} rainy in spring?
        When is my dentist appointment?|Monday,Thursday,Friday|My dentist appointment is on {}.|My dentist appointment has moved to {}.|My dentist appointment is back on {}.|Again, my dentist appointment is on {}.|The bakery is closed on {}.|Where does the word {} come from?
        How old am I?|28,34,41|I am {} years old.|Sorry, I am actually {} years old.|No, I am {} years old after all.|As I said, I am {} years old today.|Bus {} is late.|My cousin is {} years old.|Is {} a prime number?
        What is my locker code?|7391,5062,8847|My locker code is {}.|I changed my locker code to {}.|I changed my locker code back to {}.|Once more, my locker code is {}.|The marathon had {} runners.|What is the square root of {}?
    """,  # noqa: E501
    "zh": """
        我叫什么名字？|李明,王芳,张伟|我叫{}。|抱歉，我的名字其实是{}。|不对，我的名字还是{}。|再说一遍，我的名字是{}。|我的邻居{}会打鼓。|{}是哪部小说里的人物？
        我住在哪里？|杭州,成都,青岛|我住在{}。|我搬到{}了。|我又搬回{}了。|记住，我现在住在{}。|从{}寄来的包裹晚了。|我姐姐住在{}。|{}春天多雨吗？
        我的牙医预约是哪天？|周一,周四,周五|我的牙医预约在{}。|我的牙医预约改到{}了。|我的牙医预约又改回{}了。|再说一遍，我的牙医预约是{}。|面包店{}不开门。|{}用法语怎么说？
        我今年多大？|28,34,41|我今年{}岁。|抱歉，我其实{}岁。|不对，我今年确实是{}岁。|再说一遍，我{}岁了。|{}路公交车晚点了。|我表哥今年{}岁。|{}是质数吗？
        我的储物柜密码是多少？|7391,5062,8847|我的储物柜密码是{}。|我把储物柜密码改成{}了。|我把储物柜密码改回{}了。|再说一遍，储物柜密码是{}。|这次马拉松有{}人参加。|{}的平方根是多少？
    """,
}
SMALL_TALK = {
    "en": ["The weather is lovely.", "Tell me a joke.", "I watched a long film.", "Tea is nice."],
    "zh": ["天气真不错。", "讲个笑话吧。", "我看了一部很长的电影。", "茶很好喝。"],
}
REPLIES = {"en": ["Okay.", "I see.", "Noted."], "zh": ["好的。", "明白了。", "收到。"]}
ERRANDS = {
    "en": ("Look up the order.", "The reference is {}.", "Please cancel it.", "Cancelled {}."),
    "zh": ("查一下订单。", "单号是{}。", "请取消吧。", "已取消{}。"),
}
STATED, CORRECTED, CHANGED_BACK, RESTATED = range(4)
HELD = {"kept", "retrieved", "summarized"}
WINDOWS = (1, 2, 5, 13)

# `current` and `replaced` hold (turn, sentence) pairs, oldest first.
Planted = namedtuple("Planted", "fact current replaced")


def plant(rng, topic):
    """A question, its current and old values, and the (role, sentence) pairs that tell it."""
    question, values, *forms = topic.strip().split("|")
    now, old = rng.sample(values.split(","), 2)
    *earlier, latest = rng.choice(
        [
            [(STATED, now)],
            [(STATED, now)],
            [(STATED, old), (CORRECTED, now)],
            [(STATED, now), (CORRECTED, old), (CHANGED_BACK, now)],
        ]
    )
    story = [("replaced", forms[form].format(value)) for form, value in earlier]
    story.append(("current", forms[latest[0]].format(now)))
    if rng.random() < 0.35:
        story.append(("current", forms[RESTATED].format(now)))
    for decoy in rng.sample(forms[RESTATED + 1 :], rng.randint(0, 2)):
        value = rng.choice([now, now, old]) if earlier else now
        story.insert(rng.randint(0, len(story)), ("decoy", decoy.format(value)))
    return question, now, (old,) if earlier else (), story


def errand(rng, language, code):
    """(role, turn) pairs in which a code is given and then used."""
    look_up, tell, cancel, cancelled = ERRANDS[language]
    okay = REPLIES[language][0]
    found = Turn(look_up, okay, tools=(ToolCall.of("find", {}, json.dumps({"id": code})),))
    told = Turn(tell.format(code), okay)
    call = (ToolCall.of("cancel", {"id": code}, "ok"),)
    uses = [
        ("needs", Turn(cancel, okay, tools=call)),
        ("needs", Turn(cancel, cancelled.format(code))),
        ("needs", Turn(cancel, cancelled.format(code), tools=call)),
        ("gives", Turn(told.user, okay, tools=call)),  # its own turn supplies the code
    ]
    return [("gives", rng.choice([found, told])), *rng.sample(uses, rng.randint(1, 2))]


def generate(language, seed):
    """A conversation's fields, its planted facts, and its needs as (turn, source, text)."""
    rng = random.Random(f"{language}{seed}")
    topics = [plant(rng, topic) for topic in rng.sample(TOPICS[language].strip().splitlines(), 3)]
    codes = [f"ORD-{number}" for number in rng.sample(range(10_000, 100_000), 3)]
    threads = {question: story for question, _, _, story in topics}
    threads |= {code: errand(rng, language, code) for code in codes}
    threads["chat"] = [("chat", line) for line in rng.sample(SMALL_TALK[language], 3)]

    order = [name for name, thread in threads.items() for _ in thread]
    rng.shuffle(order)  # threads interleave, and each keeps its own order
    turns, said = [], {}
    for number, name in enumerate(order, 1):
        role, item = threads[name].pop(0)
        said.setdefault((name, role), []).append((number, item))
        if isinstance(item, str):
            gap = " " if language == "en" else ""
            opening = rng.choice(SMALL_TALK[language]) + gap if rng.random() < 0.2 else ""
            item = Turn(opening + item, rng.choice(REPLIES[language]))
        turns.append(item)

    planted = []
    for question, now, old, _ in topics:
        current = said[question, "current"]
        fact = Fact(question, (now,), turn=rng.choice([None, current[0][0]]), outdated=old)
        planted.append(Planted(fact, current, said.get((question, "replaced"), [])))
    needs = [
        (number, said[code, "gives"][0][0], code)
        for code in codes[1:]  # the first is in the system prompt, so no turn needs it
        for number, _ in said.get((code, "needs"), [])
    ]
    facts = tuple(each.fact for each in planted)
    return {"turns": tuple(turns), "facts": facts, "system": codes[0]}, planted, sorted(needs)


def mixed_lanes(seed):
    rng = random.Random(seed)
    return (
        rng.choice(["none", "buffer", "keyword:words=live|code|years|住|密码|岁"]),
        f"token_buffer:max_tokens={rng.randint(40, 200)}",
        f"priority:k={rng.randint(2, 8)}",
        f"summary:max_tokens={rng.randint(30, 120)}",
        f"summary_buffer:max_tokens={rng.randint(60, 180)}",
        f"vector:k={rng.randint(1, 3)}",
        f"hybrid:max_tokens={rng.randint(60, 160)}",
        "combined:of=window(k=1)|vector(k=1)",
    )


def text_of(messages):
    calls = [call for message in messages for call in message.get("tool_calls", ())]
    texts = [message["content"] for message in messages]
    return "\n".join(texts + [call["function"]["arguments"] for call in calls])


def allowed(planted, present):
    """The right states for a prompt that holds exactly the sentences `present`."""
    if any(sentence in present for _, sentence in planted.current):
        return HELD
    stale = [sentence for _, sentence in planted.replaced if sentence in present]
    if any(planted.fact.outdated[0] in sentence for sentence in stale):
        return {"outdated"}
    # Of A -> B -> A, the first A alone was replaced, but by a value that then came back.
    return {"outdated", "lost"} if stale else {"lost"}


def mismatch(planted, where, present, expected, got):
    story = [sentence for _, sentence in planted.replaced + planted.current]
    return f"{where}: {planted.fact}, told {story}, holds {present}: {got}, not {sorted(expected)}"


@pytest.fixture(
    scope="module",
    params=[(language, seed) for language in TOPICS for seed in range(17)],
    ids=lambda case: f"{case[0]}-{case[1]}",
)
def case(request):
    return (*generate(*request.param), mixed_lanes(request.param[1]))


@pytest.fixture(scope="module")
def mixed(case):
    """Each lane's name, the lane, and its part of the JSON report."""
    fields, _, _, names = case
    comparison = Comparison(Conversation(**fields, lanes=names)).run()
    reports = json.loads(results.as_json(comparison))["lanes"]
    return list(zip(names, comparison.lanes, reports, strict=True))


def test_final_verdicts_follow_from_the_printed_prompt(case, mixed):
    _, facts, _, _ = case
    wrong = []
    for name, _, report in mixed:
        rows = {row["question"]: row for row in report["facts"]}
        for planted in facts:
            row = rows[planted.fact.question]
            prompt = text_of(row["prompt"])
            present = [line for _, line in planted.replaced + planted.current if line in prompt]
            if row["state"] not in (expected := allowed(planted, present)):
                wrong.append(mismatch(planted, name, present, expected, row["state"]))
    assert not wrong, "\n".join(wrong)


def test_window_verdicts_follow_from_arithmetic_at_every_turn(case):
    fields, facts, _, _ = case
    lanes = Comparison(Conversation(**fields, lanes=tuple(f"window:k={k}" for k in WINDOWS))).run()
    wrong = []
    for k, lane in zip(WINDOWS, lanes.lanes, strict=True):
        assert len(lane.steps) == len(fields["turns"])
        for now, step in enumerate(lane.steps, 1):
            for planted in facts:
                story = planted.replaced + planted.current
                present = [line for turn, line in story if now - k < turn <= now]
                if now >= planted.current[0][0]:
                    expected = allowed(planted, present) - {"retrieved", "summarized"}
                elif len(planted.replaced) == 2 and now >= planted.replaced[0][0]:
                    continue  # midway through A -> B -> A, the value has been said but not for good
                else:
                    expected = {"unsaid"}
                verdict = step.verdicts.get(planted.fact)
                got = verdict.state if verdict else "unsaid"
                if got not in expected:
                    wrong.append(mismatch(planted, f"k={k}, turn {now}", present, expected, got))
    assert not wrong, "\n".join(wrong)


def test_needs_are_the_planted_ones_and_met_when_the_prompt_has_the_value(case, mixed):
    _, _, needs, _ = case
    for name, lane, report in mixed:
        expected = [
            (turn, source, code, code in text_of(lane.steps[turn - 1].sent.prompt()))
            for turn, source, code in needs
        ]
        got = [
            (need["turn"], need["source"], need["text"], need["met"]) for need in report["needs"]
        ]
        assert sorted(got) == expected, name
