"""The lanes for conversations that name none."""

# The yardstick, two ways of shortening tool results, and the trimming that most agents start with.
AGENT_LANES = ("buffer", "digest", "clear_tools:keep=3", "token_buffer:max_tokens=2000")


def suited_lanes(has_tool_calls: bool) -> tuple[str, ...]:
    """Empty where a comparison's own defaults will do."""
    return AGENT_LANES if has_tool_calls else ()
