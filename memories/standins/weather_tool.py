"""A weather tool over a small table of sample data, and a stand-in that calls it with no model."""

import csv
import json
import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from memories.context import Context
from memories.conversation import ToolCall
from memories.language.matching import contains
from memories.language.words import is_chinese

if TYPE_CHECKING:
    from langchain_core.tools import StructuredTool

Day = Literal["today", "tomorrow", "day after tomorrow"]
DAYS: tuple[Day, ...] = get_args(Day)
_DAY_WORDS = ["today|今天", "tomorrow|明天", "day after tomorrow|后天"]
_NEXT_DAY = "day after|next day|第二天|后一天"
_ABOUT_WEATHER = "weather|forecast|rain|temperature|天气|下雨|气温|^(?:and|what about) |^那|呢"
_SKY = {"sunny": "晴", "cloudy": "多云", "rain": "有雨", "snow": "有雪", "wind": "有风"}


@cache
def _table() -> list[dict[str, str]]:
    return list(csv.DictReader(Path(__file__).with_suffix(".csv").read_text("utf-8").splitlines()))


def get_weather(city: str, day: Day = "today") -> str:
    """Look up the forecast for a city. The figures are sample data, not real weather."""
    for row in _table():
        sky, degrees = row[day].split()
        if contains(city, row["city"]):
            return f"{row['city']}, {day}: {sky}, {degrees} °C (sample data)"
        if row["chinese"] in city:
            when = _DAY_WORDS[DAYS.index(day)].partition("|")[2]
            return f"{row['chinese']}{when}：{_SKY[sky]}，{degrees} °C（示例数据）"
    return f"No sample data for {city}. Known: {', '.join(row['city'] for row in _table())}."


@cache
def tool() -> "StructuredTool":
    from langchain_core.tools import StructuredTool

    # The model is told of bad arguments, so that it can try again.
    return StructuredTool.from_function(get_weather, handle_validation_error=str)


def run(call: ToolCall) -> ToolCall:
    known = call.name == tool().name
    result = tool().invoke(json.loads(call.arguments)) if known else f"No tool named {call.name}."
    return ToolCall(call.name, call.arguments, str(result))


def is_asked_for(message: str) -> bool:
    about_weather = re.search(_ABOUT_WEATHER, message, re.I)
    return bool(about_weather and (_names_a_day(message) or _city_in(message)))


def reply_without_a_model(message: str, context: Context) -> tuple[str, tuple[ToolCall, ...]]:
    """As a model would, take the city and day from the message, or else from the prompt."""
    newest_first = [
        message,
        *(turn.text for turn in reversed(context.kept)),
        *(piece.text for piece in reversed(context.pieces)),
    ]
    city = next(filter(None, map(_city_in, newest_first)), None)
    if city is None:
        return "你问的是哪个城市？" if is_chinese(message) else "Which city do you mean?", ()
    day = next((day for day in map(_day_in, newest_first) if day is not None), 0)
    if _day_in(message) is None and _names_a_day(message):
        day += 1
    if day >= len(DAYS):
        return "示例数据只到后天。" if is_chinese(
            message
        ) else "The sample data ends before that.", ()
    call = run(ToolCall.of(tool().name, {"city": city, "day": DAYS[day]}))
    return call.response, (call,)


def _names_a_day(message: str) -> bool:
    return _day_in(message) is not None or bool(re.search(_NEXT_DAY, message, re.I))


def _city_in(text: str) -> str | None:
    names = [row[column] for row in _table() for column in ("city", "chinese")]
    mentioned = [name for name in names if contains(text, name)]
    return max(mentioned, key=lambda name: text.lower().rfind(name.lower()), default=None)


def _day_in(text: str) -> int | None:
    days = [day for day, words in enumerate(_DAY_WORDS) if re.search(words, text, re.I)]
    return max(days, default=None)
