title: Design your own
scenario:
  title: Planning a school trip
  turns:
    - user: Hello, my name is Imani, and I'm planning a school trip.
      assistant: Happy to help. Where are you taking them?
    - user: To the science museum. The booking reference is QM731.
      assistant: Have that ready at the group entrance.
    - user: The coach leaves on Tuesday.
      assistant: Midweek should be fairly quiet.
    - user: Oh wait, make that Friday.
      assistant: No problem.
    - user: How much does a museum ticket cost?
      assistant: A ticket costs 6 euros for each child.
    - user: One of the boys is allergic to walnuts.
      assistant: Ask the parents to check the packed lunches.
    - user: How much does the guided tour cost?
      assistant: The tour costs 45 euros for the group.
    - user: How much does a locker cost?
      assistant: A locker costs 2 euros.
    - user: Any tips for keeping everyone together?
      assistant: Pair them up, and count heads at every door.
    - user: They'll be restless by the afternoon.
      assistant: Let them run about in the park first.
    - user: Suggest something to round off the day.
      assistant: The planetarium has a lovely show about the moons of Jupiter. It's 9 euros a seat.
    - user: How much does it cost?
      answered_in: 11
  facts:
    - {question: "What is my name?", answer: Imani, turn: 1}
    - {question: "What is the booking reference?", answer: QM731, turn: 2}
    - {question: "Which day does the coach leave?", answer: Friday, turn: 4, outdated: [Tuesday]}
    - {question: "What is the boy allergic to?", answer: walnuts, turn: 6}
    - {question: "How much does it cost?", answer: 9 euros, turn: 11}
lanes: [buffer, "token_buffer:max_tokens=120", "summary_buffer:max_tokens=120", "vector:k=3,max_tokens=120"]
intro: >-
  This conversation has all the traps: early facts, a correction and a follow-up. Beside the
  buffer, three classic memories each get the same 120 tokens.
question: Which of those three will hold all five facts?
options:
  - text: None of them.
    when: [lane2.held < 5, lane3.held < 5, lane4.held < 5]
  - text: Only the summary buffer.
    when: [lane2.held < 5, lane3.held == 5, lane4.held < 5]
  - text: Only the search.
    when: [lane2.held < 5, lane3.held < 5, lane4.held == 5]
explanation:
  - text: >-
      The token buffer has the follow-up but not the name, and the search has the name but not the
      follow-up. A good memory needs a little of the present, and a way into the past.
    when: [lane2.fact5 == kept, lane2.fact1 == lost, lane4.fact1 == retrieved, lane4.fact5 == lost]
  - text: >-
      The summary buffer has both, at a price. With {lane3.upkeep} tokens of rewriting it uses
      {lane3.total} in all, which is more than the {lane1.total} of sending everything.
    when: [lane3.held == 5, lane3.total > lane1.total, lane3.upkeep > 0]
challenge: Hold all five facts within 120 tokens of memory, using at most 1,400 tokens in all.
goal: {max_tokens: 120, max_total: 1400}
hint: Keep the latest turn, and spend the rest on what the question needs. Try “Your own mix”, or “Search + recent”.
solution: hybrid:max_tokens=110
