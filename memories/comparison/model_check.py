"""A model's opinion on whether a prompt says in other words what was not found word for word.

It is asked on the side, and no verdict or score ever takes it in.
"""

from memories.comparison.comparison import Comparison
from memories.comparison.evidence import Evidence
from memories.comparison.lane import Lane
from memories.conversation import Fact
from memories.errors import ModelError
from memories.models.saved_answers import fingerprint
from memories.prompt_wording import CHECK_ANSWER, CHECK_STATEMENT, language_of, translated
from memories.redaction import redact


def opinion(comparison: Comparison, lane: Lane, turn: int, row: Fact | Evidence) -> str:
    """On one cell of the map. The model reads the very context that the verdict is about."""
    if isinstance(row, Fact):
        sent = lane.memory_after(lane.steps[:turn]).recall(row.question).text()
        question, value = row.question, " ".join(row.answers[:1] or row.evidence)
    else:
        sent, question, value = lane.steps[turn - 1].sent.text(), "", row.sentence
    has_answer = isinstance(row, Fact) and row.answers
    task = translated(
        CHECK_ANSWER if has_answer else CHECK_STATEMENT, language_of(question or value)
    )
    # Masked, since a short number can be guessed from a hash of the text around it.
    subject = fingerprint(*map(redact, (sent, question, value)))[:12]
    # As a question on the side, it is saved with the conversation but left out of exports and links.
    slot = comparison.analysis.slot(lane.name, turn, f"question check {subject}")
    prompt = f"{sent}\n\n{task.format(question=question, value=value)}"
    if (answer := comparison.assistant.ask(slot, prompt)) is None:
        raise ModelError(
            "This check needs a connected model. The built-in ones cannot judge meaning."
        )
    return answer
