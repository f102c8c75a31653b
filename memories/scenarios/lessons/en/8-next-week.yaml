title: Coming back next week
scenario: next-week
lanes: [buffer, "vector:k=1", facts]
intro: >-
  Marta plans her meals on three Sundays. Her budget changes, and she stops being vegetarian.
  Lane 3 sends no conversation, only dated facts that it adds, updates and retires.
question: She says “Thanks, bye!” at turn 7, and “Hello again!” a week later. What does the buffer pay for the hello?
options:
  - text: About the same as for the goodbye.
    when: [lane1.turn8_billed < 1.5 * lane1.turn7_billed]
  - text: About twice as much.
    when: [lane1.turn8_billed >= 1.5 * lane1.turn7_billed, lane1.turn8_billed <= 4 * lane1.turn7_billed]
  - text: More than four times as much.
    when: [lane1.turn8_billed > 4 * lane1.turn7_billed]
explanation:
  - text: >-
      A cache lasts minutes, so the goodbye was billed as {lane1.turn7_billed} tokens and the hello
      as {lane1.turn8_billed}. Lane 3's prompt was only {lane3.turn8_prompt}, but noting facts takes
      a call every turn, and in a chat this short that makes its bill the largest.
    when:
      - lane1.turn7_cached > 0
      - lane1.turn8_cached == 0
      - lane3.turn8_prompt < 0.5 * lane1.turn8_prompt
      - lane3.billed > lane1.billed
      - lane3.billed > lane2.billed
  - text: >-
      The search fetches the old budget, while lane 3 has replaced it. Lane 3 also retired the diet
      and sends nothing about it: that counts as lost, but cannot mislead a model.
    when: [lane2.fact2 == outdated, lane3.fact2 == retrieved, lane3.fact3 == lost]
challenge: Hold the allergy, the new budget and the roasting time, without ever sending more than 150 tokens of memory.
goal: {facts: [1, 2, 4], max_tokens: 150}
hint: Lane 3 notes what Marta says, and not what she is told. In “Your own mix”, put a two-turn window before the facts, and set a token limit.
solution: combined:of=window(k=2)|facts,max_tokens=150
