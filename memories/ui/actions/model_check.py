"""Asking the model about a cell of the map."""

from memories.comparison.evidence import Evidence
from memories.comparison.model_check import opinion
from memories.conversation import Fact
from memories.errors import PlaygroundError
from memories.ui.actions.registry import action, item_at
from memories.ui.session import Session


@action(cost=2, by_position=True)
def check_with_model(session: Session, index: int, turn: int, row: int) -> str:
    """The map's rows are the facts, and then the things said."""
    comparison = session.comparison
    lane = item_at(comparison.lanes, index)
    rows: list[Fact | Evidence] = [*comparison.conversation.facts, *comparison.analysis.rows]
    step = item_at(lane.steps_of(comparison.conversation.turns), turn - 1)
    verdict = step.verdicts.get(item_at(rows, row))
    if not (verdict and verdict.maybe_paraphrased):
        raise PlaygroundError("No model reworded this, so there is nothing to check.")
    if endpoint := comparison.assistant.endpoint:
        endpoint.try_again()
    return opinion(comparison, lane, turn, rows[row])
