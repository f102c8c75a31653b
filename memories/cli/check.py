"""`memories check`: the contract that every memory keeps, then the exercise's goal."""

from argparse import Namespace
from dataclasses import replace

from memories.comparison import Comparison
from memories.models.tokenizer import default_counter
from memories.phrases import Phrase, say
from memories.teaching import checker, plugins, scenarios
from memories.teaching.goal import Goal


def run_check(options: Namespace) -> int:
    strategies, goal = plugins.load(options.file)
    default_counter()  # its failure is not the learner's
    failures = 0
    for strategy in strategies:
        print(strategy.name)
        checks = [(rule, [breach] if breach else []) for rule, breach in checker.breaches(strategy)]
        if goal and not any(problems for _, problems in checks):
            rule = say("it meets the goal on the scenario “{name}”", name=goal.scenario)
            checks.append((rule, _shortfalls(goal, strategy.name, options.language)))
        for rule, problems in checks:
            mark = say("not yet") if problems else say("ok")
            print(f"  {mark.render(options.language):8}{rule.render(options.language)}")
            for problem in problems:
                print(f"          - {problem.render(options.language)}")
            failures += bool(problems)
    closing = (
        say("Not there yet. To watch it forget:")
        if failures
        else say("All good. To see it beside the others:")
    )
    print(f"\n{closing.render(options.language)}")
    print(f"  python -m memories serve --plugin {options.file}")
    return int(bool(failures))


def _shortfalls(goal: Goal, name: str, language: str) -> list[Phrase]:
    conversation = replace(scenarios.load(goal.scenario, language), lanes=(name,))
    return goal.shortfalls(Comparison(conversation).run(()).lanes[0], conversation)
