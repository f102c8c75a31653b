title: The window's edge
scenario: name-and-pet
lanes: [buffer, "window:k=3", "window:k=6"]
intro: >-
  A window sends only the last k turns. Nadia mentions five facts, at turns 1, 2, 3, 5 and 8, and
  the conversation ends at turn 12.
question: Lane 3 keeps half of the conversation. How many of the five facts will it hold at the end?
options:
  - text: One.
    when: [lane3.held == 1]
  - text: Two or three.
    when: [lane3.held >= 2, lane3.held <= 3]
  - text: Four or five.
    when: [lane3.held >= 4]
explanation:
  - text: >-
      Lane 3 holds only the budget, and lane 2 holds nothing. A fact does not fade: it is there
      word for word, and one turn later it is gone.
    when: [lane3.held == 1, lane3.fact5 == kept, lane2.held == 0]
  - text: >-
      In lane 2 the name {lane2.why1}. In lane 3 it {lane3.why1}. A wider window only puts off the
      loss, because it goes by age and never by importance.
    when: [lane2.fact1 == lost, lane3.fact1 == lost]
challenge: Find a window that holds the vet appointment and never sends more than 195 tokens.
goal: {facts: [4], max_tokens: 195, memories: [window]}
hint: Count the turns from 5 to 12, both included.
solution: window:k=8
