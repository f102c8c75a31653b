title: The growing prompt
scenario: meeting
lanes: [buffer, "window:k=3"]
context_limit: 1000
intro: >-
  The buffer forgets nothing, because it sends everything again at every turn. This meeting has 32
  turns, and we pretend that the model takes at most 1,000 tokens.
question: Compared with the first 16 turns, how many tokens will the buffer use over all 32?
options:
  - text: About twice as many.
    when: [lane1.total < 2.5 * lane1.halfway_total]
  - text: About four times as many.
    when: [lane1.total > 3.5 * lane1.halfway_total, lane1.total < 4.5 * lane1.halfway_total]
  - text: About ten times as many.
    when: [lane1.total > 8 * lane1.halfway_total]
explanation:
  - text: >-
      The buffer had used {lane1.halfway_total} tokens by halfway and {lane1.total} by the end.
      Twice as many prompts, each twice as long, make four times the tokens. The bill only doubled,
      to {lane1.billed}, and lesson 4 shows why.
    when:
      - lane1.total > 3.5 * lane1.halfway_total
      - lane1.total < 4.5 * lane1.halfway_total
      - lane1.billed > 1.7 * lane1.halfway_billed
      - lane1.billed < 2.3 * lane1.halfway_billed
  - text: >-
      From turn {lane1.overflow} its prompt is over the limit. A model of that size would refuse
      the prompt, or cut it short.
    when: [lane1.overflow > 0]
  - text: >-
      The window never overflowed and used only {lane2.total} tokens, but it holds {lane2.held} of
      the {lane2.facts} facts. It goes by age, and never by importance.
    when: [lane2.overflow == 0, lane2.total < 0.5 * lane1.total, lane2.held < lane1.held]
challenge: Hold the ticket for the change request, using at most 15,000 tokens over the whole meeting.
goal: {facts: [8], max_total: 15000}
hint: The ticket comes up at turn 26. Widen the window until it reaches that far back.
solution: window:k=8
