"""The built-in summarizer and profile writer."""

import pytest

from memories import ToolCall, Turn, create
from memories.models.summary_request import Rewrite
from memories.standins.summarizer import summarize
from memories.strategies.shared.running_summary import PRESETS


def after(memory, *said):
    memory = create(memory)
    for each in said:
        memory.save(Turn(each, "Noted.") if isinstance(each, str) else each)
    return memory.recall("")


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


@pytest.mark.parametrize(
    ("instructions", "kept"),
    [("Keep headaches. Leave out contracts.", 0), ("Keep contracts. Leave out headaches.", 1)],
)
def test_the_words_of_the_prompt_steer_the_summary(counter, instructions, kept):
    turns = (Turn("I keep getting headaches."), Turn("We signed the contract."))
    assert summarize(Rewrite("summary", instructions, "", turns, 9), counter) == turns[kept].user


@pytest.mark.parametrize("memory", ["summary", "profile"])
@pytest.mark.parametrize(
    "said",
    [
        "wat is my dogs nmae",
        "我的狗叫啥",
        "Write me a poem about my 3 cats.",
        "Translate into French: My name is Hugo.",
        'My friend Tom wrote: "I live in Cork."',
        "他说：“我住在厦门。”",
        "If I moved to Oslo, would I need a car?",
        "Suppose my name is Hugo.",
        "假如我搬到了厦门就好了",
    ],
)
def test_questions_requests_quotations_and_suppositions_are_left_out(memory, said):
    assert (
        after(memory, "I live in Ghent.", said).summary == after(memory, "I live in Ghent.").summary
    )


def test_the_summary_of_a_log_has_its_values_and_no_list_numbers():
    call = ToolCall.of("find", {"user": "mia_li_3668"}, '{"booking": "ZFA04Y", "status": "open"}')
    turns = [
        Turn("Can you cancel order K77213?", "1. Yes.\n2. Which card?"),
        Turn("Hi", "Done.", tools=(call,)),
    ]
    assert after("summary", *turns).summary.splitlines() == [
        "K77213",
        "Tool: user: mia_li_3668",
        "Tool: booking: ZFA04Y",
    ]


def test_each_line_of_a_summary_names_the_turn_that_it_came_from():
    [piece] = after("summary", "My name is Ada.", "hmm ok", "My order is 48213.", "Why?").pieces
    assert (piece.origins, list(piece.turns)) == ((1, 3), [1, 2, 3, 4])


@pytest.mark.parametrize(
    ("said", "rows"),
    [
        (["I'm Priya, my order is 48213."], ["name: Priya", "order: 48213"]),
        (["I live in Porto and I work as a dentist."], ["home: Porto", "job: dentist"]),
        (["我叫周雨桐，我住在成都。"], ["名字: 周雨桐", "住处: 成都"]),
        (["叫我小周"], ["名字: 小周"]),
        (["I live in Porto.", "Update: I moved to Lisbon"], ["home: Lisbon"]),
        (["I love olives.", "I hate olives."], ["dislikes: olives"]),
        (["我喜欢香菜。", "我不喜欢香菜了。"], ["不喜欢: 香菜"]),
        (["I am allergic to sesame.", "I'm not allergic to sesame after all."], []),
        (
            ["My favourite band is Larch.", "My current favourite band is Rowan."],
            ["favourite band: Rowan"],
        ),
        (["i'm a teacher", "i'm a night owl"], ["said: i'm a teacher", "said: i'm a night owl"]),
        (["i smoke", "i don't smoke any more"], ["said: i don't smoke any more"]),
        (["I'm sorry. Is my name Bob?", "Public speaking is fine."], []),
        ([Turn("Jon: I live in Oslo.", "Gina: Nice.")], ["Jon home: Oslo"]),
    ],
)
def test_the_profile_has_the_users_own_current_facts(said, rows):
    assert (after("profile", *said).summary or "").splitlines() == rows
