"""The table in docs/memories.md. To rewrite it: `python -m tests.strategies.test_table`."""

import re

from memories.strategies import REGISTRY, spec
from tests.strategies.support import OURS
from tests.support import ROOT

PAGE = ROOT / "docs" / "memories.md"
GENERATED = re.compile(r"(?<=<!-- strategies -->\n).*(?=<!-- /strategies -->)", re.DOTALL)


def described(key, field):
    bounds = [getattr(bound, "ge", None) or getattr(bound, "le", 0) for bound in field.metadata]
    span = " ({:,} to {:,})".format(*bounds) if bounds else ""
    default = "" if field.default in (None, "") else f"={spec._text(field.default)}"
    return f"`{key}{default}`: {field.description}{span}".replace("|", "\\|")


def table():
    rows = [
        "| Memory | How it works | Weak point | Also called | Settings and defaults |",
        "|---|---|---|---|---|",
    ]
    for strategy in map(REGISTRY.get, OURS):
        fields = strategy.Settings.model_fields.items()
        settings = "<br>".join(described(key, field) for key, field in fields)
        name, guide = f"`{strategy.name}`<br>`{strategy.__name__}`", strategy.guide
        names = "<br>".join(filter(None, [guide.today, guide.langchain]))
        rows.append(f"| {name} | {guide.how} | {guide.bad} | {names} | {settings} |")
    return "\n".join(rows) + "\n"


def test_the_docs_list_every_strategy_and_setting():
    found = GENERATED.search(PAGE.read_text("utf-8"))[0]
    assert found == table(), "run: python -m tests.strategies.test_table"


if __name__ == "__main__":
    PAGE.write_text(GENERATED.sub(lambda _: table(), PAGE.read_text("utf-8")), "utf-8")
