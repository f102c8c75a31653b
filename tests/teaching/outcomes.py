def ends_clearly(lane):
    """With no model, its last turn shows a verdict or a tool's work, and no doubt of the finder's."""
    last = lane.steps[-1]
    if last.reply is None:
        return bool(last.needs)
    # A toolkit's reply has no outcome.
    return last.reply.outcome in ("held", "forgotten", "outdated", None)
