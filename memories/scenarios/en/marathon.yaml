title: Back to the same subject
about: The talk keeps returning to the marathon, so priority holds turn 1 long after the window drops it. The locker code, said once, is evicted while the window still has it.
lanes: [buffer, "window:k=4", "priority:k=4"]
turns:
  - user: I've signed up for the marathon in Rotterdam.
    assistant: A flat, fast course. Well chosen.
  - user: How long should I train for a marathon?
    assistant: About sixteen weeks, if you already run.
  - user: Are bananas any good at breakfast?
    assistant: Yes, they're easy on the stomach.
  - user: Do I need new shoes for the marathon?
    assistant: Only if there's time to wear them in.
  - user: What if it rains during the marathon?
    assistant: Wear a cap, and avoid cotton.
  - user: By the way, my locker code is 5820.
    assistant: Noted.
  - user: Should I rest before the marathon?
    assistant: Ease off for the last fortnight.
  - user: Is it normal to feel nervous?
    assistant: Completely. It fades once you start.
  - user: Which marathon did I sign up for?
facts:
  - {question: "Which city is my marathon in?", answer: Rotterdam, turn: 1}
  - {question: "What is my locker code?", answer: "5820", turn: 6}
