title: Retrieval, and what it misses
scenario: follow-up
lanes: ["window:k=1", "vector:k=2"]
intro: >-
  Lane 2 stores every turn, and retrieves the two nearest in meaning to each message. A tourist
  hears of a river cruise at turn 6, and then asks “How much does it cost?”
question: Which lanes will have the price of the cruise in their prompt?
options:
  - text: Only the one-turn window.
    when: [lane1.fact2 == kept, lane2.fact2 == lost]
  - text: Only the search.
    when: [lane1.fact2 == lost, lane2.fact2 != lost]
  - text: Both lanes.
    when: [lane1.fact2 == kept, lane2.fact2 != lost]
explanation:
  - text: >-
      “It” means the cruise only to someone who heard the turn before. The search went by the
      question alone, and the cruise {lane2.why2}.
    when: [lane2.fact2 == lost]
  - text: >-
      Name the subject, and the search does well: asked about the tram pass, it retrieves turn 1,
      which the window lost long ago. Each lane holds what the other misses.
    when: [lane2.fact1 == retrieved, lane1.fact1 == lost, lane1.fact2 == kept]
challenge: Hold both prices in one lane, without ever sending more than 100 tokens of memory.
goal: {max_tokens: 100}
hint: Add the memory “Your own mix”, with a small window and a small search as its parts.
solution: combined:of=window(k=2)|vector(k=1)
