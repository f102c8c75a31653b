title: An agent drowning in tool results
scenario: cancelled-flight
lanes: [buffer, "clear_tools:keep=3"]
intro: >-
  An agent rebooks a flight and finds a hotel, in seven short turns and nine tool calls. Lane 2
  clears all but the newest three tool results, as many agents do.
question: Compared with the buffer, how will lane 2 do?
options:
  - text: A smaller bill, and every call has what it needs.
    when: [lane2.billed < lane1.billed, lane2.needs_met == lane2.needs]
  - text: A larger bill, and a call lacks something.
    when: [lane2.billed > lane1.billed, lane2.needs_met < lane2.needs]
  - text: A smaller bill, but a call lacks something.
    when: [lane2.billed < lane1.billed, lane2.needs_met < lane2.needs]
explanation:
  - text: >-
      Tool results were {lane1.tool_results} of the {lane1.turn7_prompt} tokens in the buffer's last
      prompt. Clearing them made room, but booking the hotel needed the voucher {lane2.unmet} from
      one of them, which nobody had said aloud.
    when: [lane1.tool_results > 0.75 * lane1.turn7_prompt, lane2.peak < lane1.peak, lane2.needs_met < lane1.needs_met]
  - text: >-
      Each clearing changes the prompt far from its end, and so breaks the cache. Lane 2 was billed
      as {lane2.billed} tokens against the buffer's {lane1.billed}. Shrink a prompt to make it fit,
      and check the bill before you call it a saving.
    when: [lane2.cached < 0.5 * lane1.cached, lane2.total < lane1.total, lane2.billed > lane1.billed]
challenge: Give every call the values that it needs, within 2,000 tokens of memory and a bill of 13,500.
goal: {needs: true, max_tokens: 2000, max_billed: 13500}
hint: Most of a result is field names and punctuation. Add a memory that keeps the values and drops the rest.
solution: digest
