# The turns are the English ones, since both languages play one recording.
title: 真实模型写的摘要
about: 通道 3 的摘要录自真实模型，通道 2 用同样的空间挑选原句。这个模型主要用英文训练，所以录制用的是英文对话。
lanes: [buffer, "summary:max_tokens=160,every=2,picked=true", "summary:max_tokens=160,every=2"]
turns:
  - user: Hello! I'm Ingrid, and I have somehow ended up in charge of my dad's birthday party.
    assistant: That's a nice job to have. What's the plan so far?
  - user: He is turning 70, and after a lot of arguing we have settled on Saturday.
    assistant: A weekend makes it easier for everyone.
  - user: We looked at so many places, and in the end I booked the Boathouse.
    assistant: Good to have that settled.
  - user: I went through the list again last night, and there will be 24 guests.
    assistant: A good size for one long table.
  - user: One thing I really must not forget is that my aunt is allergic to walnuts.
    assistant: Tell the kitchen well ahead.
  - user: My brother Anders, who is never on time for anything, is bringing the cake.
    assistant: Then ask him to come an hour early.
  - user: Bad news, they were double-booked, so the party has moved to Sunday.
    assistant: Let the guests know soon.
  - user: All in all, I would like to keep the whole thing under 900 euros.
    assistant: That should be enough for lunch and drinks.
  - user: Which day is the party?
facts:
  - {question: "What is my name?", answer: Ingrid, turn: 1}
  - {question: "How old is my dad turning?", answer: "70", turn: 2}
  - {question: "Which place did I book?", answer: Boathouse, turn: 3}
  - {question: "How many guests will there be?", answer: "24", turn: 4}
  - {question: "What is my aunt allergic to?", answer: walnuts, turn: 5}
  - {question: "Who is bringing the cake?", answer: Anders, turn: 6}
  - {question: "Which day is the party?", answer: Sunday, turn: 7, outdated: [Saturday]}
  - {question: "What is my budget?", answer: "900", turn: 8}
