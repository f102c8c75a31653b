title: A late order
system: You are a support agent.
lanes: [buffer, "window:k=1"]
turns:
  - user: I'm Zoë, and my order is 048213.
    assistant: Thanks, I have it open.
    at: 2026-03-14T10:00:00
  - user: Deliver on Monday.
    assistant: Monday it is.
    at: 2026-03-14T10:05:00
  - user: Make that Thursday, after 14:30.
facts:
  - question: What is my order number?
    answer: "048213"
  - question: Which day is delivery?
    answer: Thursday
    turn: 3
    outdated: [Monday]
