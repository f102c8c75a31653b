title: A plan that changes
about: The correction does not repeat its subject, so a search finds the old day and misses the new one.
lanes: [buffer, "window:k=3", "summary_buffer:max_tokens=120", "vector:k=2"]
turns:
  - user: I'm organising a farewell dinner for a colleague.
    assistant: How nice. What have you settled so far?
  - user: The dinner is planned for Monday.
    assistant: A quiet night for restaurants, so booking should be easy.
  - user: Oh wait, make that Thursday.
    assistant: No problem.
  - user: My budget is 300 euros.
    assistant: That gives you a fair choice of places.
  - user: Should there be a speech?
    assistant: A short one, before the dessert.
  - user: The restaurant is called Olivo.
    assistant: Ask them for a round table.
  - user: Good news from my boss. My budget is now 450 euros.
    assistant: Then there's room for a present as well.
  - user: What makes a good leaving present?
    assistant: Something they'll use, and a card that everyone signs.
  - user: I'll pass a card around.
    assistant: Start early, as someone is always away.
  - user: Thanks, this is coming together.
    assistant: It sounds like a lovely evening.
  - user: Which day is the dinner planned for?
facts:
  - {question: "Which day is the dinner?", answer: Thursday, turn: 3, outdated: [Monday]}
  - {question: "What is the restaurant called?", answer: Olivo, turn: 6}
  - {question: "What is my budget?", answer: "450", turn: 7, outdated: ["300"]}
