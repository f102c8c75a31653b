import pytest

from memories.language.matching import contains


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("I am 28.", "28"),
        ("ANN called", "Ann"),
        ("订单４８２１３号", "48213"),
        ("It is 2,400 euros", "2400"),
        ("I am twenty-eight", "28"),
        ("我今年二十八岁", "28"),
        ("due March 14th", "14 March"),
        ("due 2026-03-14", "March 14"),
        ("生日是六月十八日", "6月18日"),
        ("改到星期四", "周四"),
        ("no peanuts", "peanut"),
        ("我叫Priya。", "priya"),
    ],
)
def test_a_value_is_found_however_it_is_written(text, value):
    assert contains(text, value)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("order 1280", "28"),
        ("planning", "Ann"),
        ("2,400", "400"),
        ("28.5", "28"),
        ("14 March", "4 March"),
        ("a", ""),
    ],
)
def test_part_of_another_word_or_number_is_no_match(text, value):
    assert not contains(text, value)


@pytest.mark.parametrize(
    ("one", "other"),
    [("2:30 pm", "14:30"), ("9am", "09:00"), ("12 a.m.", "0:00"), ("Tomás", "Tomas")],
)
def test_times_and_accents_match_either_way_round(one, other):
    assert contains(f"It is {one} then", other)
    assert contains(f"It is {other} then", one)
