title: Facts that change
scenario: changing-plan
lanes: [buffer, "window:k=3", "vector:k=2"]
intro: >-
  At turn 2 the dinner is on Monday, and at turn 3 the user says “Oh wait, make that Thursday.”
  Eight turns later they ask which day it is.
question: What will the search in lane 3 put in the prompt?
options:
  - text: Thursday, the new day.
    when: [lane3.fact1 != outdated, lane3.fact1 != lost]
  - text: Neither day.
    when: [lane3.fact1 == lost]
  - text: Only Monday, the old day.
    when: [lane3.fact1 == outdated]
explanation:
  - text: >-
      The old turn looks just like the question, and the correction never mentions the dinner. So
      in lane 3, {lane3.why1}.
    when: [lane3.fact1 == outdated]
  - text: >-
      The window has lost both days, so a model can at least say that it does not know. An outdated
      fact is worse than a lost one, because it gives a wrong answer with good evidence.
    when: [lane2.fact1 == lost]
  - text: The budget changed too, and the search does find the new one. That correction names its subject.
    when: [lane3.fact3 == retrieved]
challenge: Hold the current value of all three facts, without ever sending more than 100 tokens of memory.
goal: {max_tokens: 100}
hint: A summary reads the turns in order, so it sees a correction beside what it corrects.
solution: summary:max_tokens=80
