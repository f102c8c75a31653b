title: Three weeks of errands
about: Expiring keeps all of this week, including the parcel code that the window loses. The name expires along with an old lunch order, unless what expires is summarized.
lanes: [buffer, "window:k=3", "expiring:days=7", "expiring:days=7,compress=true"]
turns:
  - user: Hello, my name is Yusuf.
    assistant: Hello. What can I do for you?
    at: 2026-03-02T09:00:00
  - user: Remind me to order lentil soup for lunch.
    assistant: I will, at noon.
    at: 2026-03-02T09:05:00
  - user: The plumber is coming this afternoon.
    assistant: Clear the space under the sink first.
    at: 2026-03-06T11:00:00
  - user: A parcel is waiting for me. The pickup code is 6194.
    assistant: They usually hold it for a week.
    at: 2026-03-18T17:30:00
  - user: How do I get coffee out of a shirt?
    assistant: Rinse it from the back with cold water.
    at: 2026-03-19T08:40:00
  - user: That worked, thanks.
    assistant: Glad to hear it.
    at: 2026-03-19T19:00:00
  - user: Suggest something quick for dinner.
    assistant: An omelette, with whatever is in the fridge.
    at: 2026-03-20T18:30:00
  - user: I'm finally walking to the post office.
    assistant: Take some identification with you.
    at: 2026-03-21T10:00:00
  - user: What is the pickup code?
    at: 2026-03-21T10:15:00
facts:
  - {question: "What is my name?", answer: Yusuf, turn: 1}
  - {question: "What is the pickup code?", answer: "6194", turn: 4}
