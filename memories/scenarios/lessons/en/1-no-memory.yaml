title: A model remembers nothing
scenario: name-and-pet
lanes: [none, buffer]
intro: >-
  A model sees one prompt at a time, and nothing else. Lane 1 sends it only the newest message;
  lane 2 sends the whole conversation again at every turn.
question: Nadia gives her name at turn 1 and asks for it at turn 12. Which lanes have it?
options:
  - text: Both lanes.
    when: [lane1.fact1 == kept, lane2.fact1 == kept]
  - text: Only lane 2, the buffer.
    when: [lane1.fact1 == lost, lane2.fact1 == kept]
  - text: Neither lane.
    when: [lane1.fact1 == lost, lane2.fact1 == lost]
explanation:
  - text: >-
      Lane 1's last prompt was the question alone, {lane1.last_prompt} tokens. The name was not in
      it, so any answer would have been a guess.
    when: [lane1.peak == 0, lane1.fact1 == lost]
  - text: >-
      Lane 2 sent {lane2.last_prompt} tokens and holds all {lane2.facts} facts. That is all that
      memory is: a rule for what to put in the next prompt. Click a lane's token count to see it.
    when: [lane2.held == lane2.facts]
challenge: Hold Nadia's name without ever sending more than 100 tokens of memory.
goal: {facts: [1], max_tokens: 100}
hint: Add the memory “Keywords only”. It keeps only the turns that contain certain words.
solution: keyword
