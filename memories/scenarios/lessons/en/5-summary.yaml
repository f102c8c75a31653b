title: What a summary costs
scenario: meeting
lanes: [buffer, "summary:max_tokens=120"]
intro: >-
  Lane 2 sends a summary of at most 120 tokens in place of the conversation. After every turn the
  summary is rewritten, and each rewrite uses tokens too.
question: Counting the rewrites, when has the summary used fewer tokens than the buffer?
options:
  - text: Almost from the start.
    when: [lane2.pays_from > 0, lane2.pays_from <= 5]
  - text: Only after a dozen turns or more.
    when: [lane2.pays_from > 12]
  - text: Never, in these 32 turns.
    when: [lane2.pays_from == 0]
explanation:
  - text: >-
      The summary is ahead from turn {lane2.pays_from}, and ends at {lane2.total} tokens, most of
      them for rewriting. Yet its bill is the larger: none of that was cached, while the buffer's
      {lane1.total} tokens were billed as {lane1.billed}.
    when:
      - lane2.pays_from > 0
      - lane2.upkeep > 0.5 * lane2.total
      - lane2.cached == 0
      - lane2.billed > lane1.billed
  - text: >-
      It holds {lane2.held} of the {lane2.facts} facts. The migration budget, for one, is
      missing. A rewrite sees only the old summary and the new turn, so what it drops is gone
      for good.
    when: [lane2.held < lane2.facts, lane2.fact4 == lost]
challenge: With a summary, hold the tool that streams the changes, on a bill of at most 9,000 tokens.
goal: {facts: [3], max_billed: 9000, memories: [summary]}
hint: The rewrites are the expensive part. In the lane's settings, summarize once in every few turns.
solution: summary:max_tokens=120,every=3
