title: The window's edge, in turns and tokens
scenario: support-call
lanes: ["window:k=7", "token_buffer:max_tokens=180"]
intro: >-
  Lane 1 keeps seven turns, however long they are, and lane 2 keeps as many turns as fit in 180
  tokens. The customer gives an order number at turn 2, and tells a long story at turn 6.
question: Which lanes still have the order number at turn 8?
options:
  - text: Both lanes.
    when: [lane1.fact2 == kept, lane2.fact2 == kept]
  - text: Only the token buffer.
    when: [lane1.fact2 == lost, lane2.fact2 == kept]
  - text: Only the window.
    when: [lane1.fact2 == kept, lane2.fact2 == lost]
explanation:
  - text: >-
      The token buffer never sent more than {lane2.peak} tokens, but the story took most of that
      room. The order number was {lane2.why2}, and only {lane2.kept} turns are left.
    when: [lane2.peak <= 180, lane2.fact2 == lost, lane2.kept < lane1.kept]
  - text: >-
      The window kept its {lane1.kept} turns and sent up to {lane1.peak} tokens. You can fix the
      number of turns or the number of tokens, and the user decides the other.
    when: [lane1.kept == 7, lane1.peak > 180]
  - text: >-
      The name is at the window's edge: it is in this prompt, and will not be in the next. A fact
      does not fade. It is there word for word, and one turn later it is gone.
    when: [lane1.kept == 7, lane1.fact1 == lost, lane1.fact2 == kept]
challenge: Hold the order number and the price, without ever sending more than 70 tokens of memory.
goal: {facts: [2, 4], max_tokens: 70}
hint: No run of recent turns can do it. Try a memory that can skip the story, such as a summary.
solution: summary:max_tokens=60,preset=customer_service
