title: A follow-up question
about: “How much does it cost?” means nothing without the turn before. The window has that turn; the search looks elsewhere.
lanes: [buffer, "window:k=1", "summary:max_tokens=60", "vector:k=2"]
turns:
  - user: I'm in Vienna for the weekend. How much does a tram pass cost?
    assistant: A day pass costs 8 euros.
  - user: And how much does the palace cost?
    assistant: Entry to the palace costs 27 euros.
  - user: What does the opera cost, if I stand?
    assistant: A standing place costs 15 euros.
  - user: Is the old town walkable?
    assistant: Very much so, and most of it is flat.
  - user: Where should I go for cake?
    assistant: Any of the old coffee houses will spoil you.
  - user: Suggest something for a sunny afternoon.
    assistant: Take the river cruise past the vineyards and the old castle ruins. It's 34 euros a head.
  - user: How much does it cost?
    answered_in: 6
facts:
  - {question: "How much does the tram pass cost?", answer: 8 euros, turn: 1}
  - {question: "How much does it cost?", answer: 34 euros, turn: 6}
