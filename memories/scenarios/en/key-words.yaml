title: Words that matter
about: Both word lists keep the allergy, which the window loses. Keyword misses the shellfish, said in other words, and weighted prefers the wrong birthday to its correction.
lanes: [buffer, "window:k=3", "keyword:words=allergic|birthday", "weighted:k=3,weights=allergic*9|birthday*7"]
turns:
  - user: I need help with a party menu. I'm allergic to sesame.
    assistant: Then we'll leave it out of everything.
  - user: It's for my birthday, on 12 May.
    assistant: A good time of year for eating outside.
  - user: Sorry, a typo. That should be 21 May.
    assistant: No problem.
  - user: Also, shellfish makes my brother ill.
    assistant: That's off the menu too.
  - user: What can I cook the day before?
    assistant: A vegetable tart keeps very well.
  - user: And something for the children?
    assistant: Let them put their own toppings on small pizzas.
  - user: That will be messy, but fun.
    assistant: Lay down a paper tablecloth.
  - user: What's my allergy?
facts:
  - {question: "What am I allergic to?", answer: sesame, turn: 1}
  - {question: "When is my birthday?", answer: 21 May, turn: 3, outdated: [12 May]}
  - {question: "What makes my brother ill?", answer: shellfish, turn: 4}
