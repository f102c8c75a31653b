"""The exercises: each starter fails kindly, and its solution passes."""

import re
import sys
from dataclasses import replace
from textwrap import dedent, indent

import pytest

from memories.cli import main, parser
from memories.comparison import Comparison
from memories.phrases import LANGUAGES
from memories.strategies import REGISTRY
from memories.teaching import lessons, plugins, scenarios
from tests.support import ROOT

WORKSHOP = ROOT / "assets" / "workshop"
EXERCISES = sorted(path.name for path in (WORKSHOP / "starters").glob("*.py"))
GUIDES = [WORKSHOP / "facilitator.md", WORKSHOP / "handout.md", ROOT / "docs" / "teaching.md"]
every_exercise = pytest.mark.parametrize("exercise", EXERCISES)


@pytest.fixture(autouse=True)
def no_plugin_outlives_its_test():
    before = dict(REGISTRY)
    yield
    REGISTRY.clear()
    REGISTRY.update(before)
    for name in [name for name in sys.modules if name.startswith("plugin_")]:
        del sys.modules[name]


@pytest.fixture
def check(capsys):
    def check(path, *options):
        status = main(["check", str(path), *options])
        return status, "".join(capsys.readouterr())

    return check


def test_each_of_four_starters_has_a_solution():
    assert len(EXERCISES) == 4
    assert sorted(path.name for path in (WORKSHOP / "solutions").glob("*.py")) == EXERCISES


@every_exercise
def test_a_solution_has_the_goal_of_its_starter(exercise):
    goals = [plugins.load(WORKSHOP / kind / exercise).goal for kind in ("starters", "solutions")]
    assert goals[0] == goals[1]


@every_exercise
def test_a_starter_keeps_the_contract_and_misses_only_the_goal(exercise, check):
    status, output = check(WORKSHOP / "starters" / exercise)
    assert status == 1
    (failing,) = re.findall(r"not yet (.*)", output)
    assert "goal" in failing
    assert re.search("is lost: |are allowed", output)
    assert "raised" not in output


@every_exercise
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_solution_passes_where_its_starter_fails(exercise, language, check):
    assert check(WORKSHOP / "starters" / exercise, "--language", language)[0] == 1
    status, output = check(WORKSHOP / "solutions" / exercise, "--language", language)
    assert status == 0, output


@every_exercise
def test_a_solution_is_a_lane_like_any_other(exercise, capsys):
    path = WORKSHOP / "solutions" / exercise
    (strategy,), goal = plugins.load(path)
    arguments = ["compare", goal.scenario, "--plugin", str(path), "--memory", strategy.name]
    assert main(arguments) == 0
    assert strategy.name in capsys.readouterr().out


def test_each_step_of_the_corrections_exercise_changes_what_the_check_says(check, tmp_path):
    starter = (WORKSHOP / "starters" / "4_corrections.py").read_text("utf-8")
    halfway = tmp_path / "halfway.py"
    halfway.write_text(starter.replace("max(self.threads", "max(reversed(self.threads)"), "utf-8")
    assert "budget" in check(WORKSHOP / "starters" / "4_corrections.py")[1]
    output = check(halfway)[1]
    assert "budget" not in output
    assert "“Which day is the dinner?” is outdated: only the old value “Monday”" in output


def test_a_turn_that_only_the_question_brings_in_counts_as_retrieved():
    (strategy,), goal = plugins.load(WORKSHOP / "solutions" / "4_corrections.py")
    conversation = replace(scenarios.load(goal.scenario), lanes=(strategy.name,))
    verdicts = Comparison(conversation).run().lanes[0].steps[-1].verdicts
    assert [verdicts[fact].state for fact in conversation.facts] == ["retrieved"] * 3


BROKEN = {
    "end recall with `return self.keep(turns)`": """
        def recall(self, query):
            return list(self.turns)
        """,
    "begin save with `super().save(turn)`": """
        def save(self, turn):
            pass
        def recall(self, query):
            return self.keep(self.turns)
        """,
    "keep `self.turns[-1]`": """
        def clear(self):
            super().clear()
            self.mine = []
        def save(self, turn):
            super().save(turn)
            self.mine.append(turn)
        def recall(self, query):
            return self.keep(self.mine)
        """,
    "`self.keep` trims for you": """
        def recall(self, query):
            return Context(self.turns[:])
        """,
    "change state in save, never in recall": """
        def clear(self):
            super().clear()
            self.asked = 0
        def recall(self, query):
            self.asked += 1
            return self.keep(self.turns.last(self.asked))
        """,
    "create your lists inside `clear`": """
        mine = []
        def save(self, turn):
            super().save(turn)
            self.mine.append(self.turns[-1])
        def recall(self, query):
            return self.keep(self.mine)
        """,
    "line 6 raised IndexError": """
        def recall(self, query):
            return self.keep([self.turns[0]])
        """,
}


def learner_file(folder, body):
    path = folder / "mine.py"
    head = 'from memories import Context, Memory\nclass Mine(Memory):\n    name = "mine"\n'
    path.write_text(head + indent(dedent(body), "    "), "utf-8")
    return path


@pytest.mark.parametrize("advice", BROKEN)
def test_a_broken_strategy_gets_the_advice_that_fits(advice, check, tmp_path):
    status, output = check(learner_file(tmp_path, BROKEN[advice]))
    assert status == 1
    assert advice in output
    assert "Traceback" not in output


def test_a_syntax_error_names_its_line(check, tmp_path):
    status, output = check(learner_file(tmp_path, "def recall(self, query)\n    pass"))
    assert status == 2
    assert "line 4 raised SyntaxError" in output


def test_the_strategy_in_the_guide_passes(check, tmp_path):
    (source,) = re.findall(r"```python\n(.*?)```", GUIDES[-1].read_text("utf-8"), re.DOTALL)
    (tmp_path / "example.py").write_text(source, "utf-8")
    status, output = check(tmp_path / "example.py")
    assert status == 0, output
    assert "goal" in output


@pytest.mark.parametrize("guide", GUIDES, ids=lambda path: path.name)
def test_the_guides_name_only_commands_and_files_that_exist(guide):
    text = guide.read_text("utf-8")
    commands = re.findall(r"^(?:python -m )?memories ([^#\n]+)", text, re.MULTILINE)
    assert commands
    for command in commands:
        parser().parse_args(command.split())
    for path in re.findall(r"\b(?:assets|memories|docs)/[\w./-]*\w", text):
        assert (ROOT / path).exists(), path
    for link in re.findall(r"\]\(([\w./-]+)", text):
        assert (guide.parent / link).exists(), link


def test_the_answer_key_matches_the_lessons():
    plan = GUIDES[0].read_text("utf-8").replace(r"\|", "|")
    for lesson in lessons.bundled("en").values():
        assert re.search(rf"{re.escape(lesson.title)} .*`{re.escape(lesson.solution)}`", plan)
