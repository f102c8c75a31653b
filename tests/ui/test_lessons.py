"""Challenges about the bill, and coming back to a lesson that was merged into another."""

from memories.teaching import lessons
from tests.ui.conftest import Tab

OLD = {"name": "window-edge", "guess": 2, "revealed": True, "solved": ["window:k=8", 1700]}


def test_a_challenge_about_the_bill_is_won_by_the_smallest_bill(make_router):
    appends, searches = "keyword:words=booking|dog", "vector:k=1"
    router = make_router()
    lesson = lessons.bundled("en")["sending-less"]
    mine = lesson.model_validate(lesson.model_dump() | {"goal": {"max_billed": 10_000}})
    router.services.extra_lessons["mine"] = mine
    tab = Tab(router, lesson={"name": "mine"}, lanes=[searches, appends])
    totals = [sum(step.total_tokens for step in lane.steps) for lane in tab.settle()]
    assert totals[0] < totals[1]
    assert [lane["shortfalls"] for lane in tab.do("check_challenge")] == [[], []]
    assert tab.work["lesson"]["solved"][0] == appends


def test_other_prices_do_not_solve_a_challenge_about_the_bill(make_router):
    tab = Tab(make_router(), lesson={"name": "sending-less"})
    tab.do("set_pricing", pricing={"read": 0})
    tab.settle()
    assert "has changed" in str(tab.ask("check_challenge"))
    assert tab.work["lesson"]["solved"] is None


def test_a_merged_lesson_starts_its_successor_afresh_and_keeps_masking(make_router):
    settings = {"lanes": ["buffer", "window:k=8"], "budget": 50, "redact": True}
    work = Tab(make_router(), scenario="window-edge", lesson=OLD, settings=settings).work
    fresh = {"name": "tokens-not-turns", "guess": None, "revealed": False, "solved": None}
    assert (work["lesson"], work["settings"]) == (fresh, {"redact": True})


def test_what_was_typed_into_a_merged_lesson_still_opens(tab):
    tab.say("My name is Ines.")
    back = tab.another(saved=tab.work["saved"], lesson=OLD)
    assert (back.said, back.work["lesson"]) == (["My name is Ines."], None)


def test_a_teachers_own_lesson_keeps_the_name_of_a_merged_one(make_router):
    router = make_router()
    router.services.extra_lessons["window-edge"] = lessons.bundled("en")["no-memory"]
    assert Tab(router, lesson=OLD).work["lesson"] == OLD
