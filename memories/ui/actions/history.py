"""Undo and redo, of any change to the work."""

from dataclasses import replace

from memories.ui.actions.registry import action
from memories.ui.loading import in_language
from memories.ui.visit import Visit
from memories.ui.work import Work


@action(cost=2, by_position=True)
def undo(visit: Visit) -> None:
    _return_to(visit, visit.history.undo(visit.work))


@action(cost=2, by_position=True)
def redo(visit: Visit) -> None:
    _return_to(visit, visit.history.redo(visit.work))


def _return_to(visit: Visit, work: Work | None) -> None:
    if work is None:
        return
    present = visit.work
    if work.lesson and present.lesson and work.saving is present.saving:
        work = replace(work, lesson=present.lesson)  # a prediction is not taken back
    if work.saving is present.saving:
        if work.conversation.redact and not present.conversation.redact:
            visit.mask_answers(work.conversation, work.conversation)
            visit.history.future.clear()  # it can hold what was typed while masking was off
        visit.show(in_language(visit, work))
    else:  # another conversation, which another tab may have changed or deleted since
        visit.show(in_language(visit, work), write=False)
        visit.join_other_tabs()
