title: Why sending less can cost more
scenario: camper-van
lanes: [buffer, "window:k=6"]
intro: >-
  A long handbook opens every prompt of this chat. Lane 1 adds the whole conversation, and lane 2
  only the last six turns. Both pay as most providers charge today, with prompt caching.
question: After 16 turns, how will the window's bill compare with the buffer's?
options:
  - text: It will be much larger.
    when: [lane2.billed > 1.25 * lane1.billed]
  - text: They will be about the same.
    when: [lane2.billed >= 0.95 * lane1.billed, lane2.billed <= 1.25 * lane1.billed]
  - text: It will be smaller.
    when: [lane2.billed < 0.95 * lane1.billed]
explanation:
  - text: >-
      From 1,024 tokens, the start of a prompt is cached as far as it matches a recent one, and costs
      a tenth. The buffer only adds to the end, so its {lane1.total} tokens were billed as
      {lane1.billed}.
    when: [lane1.cached > 0.8 * lane1.total, lane1.billed < 0.3 * lane1.total]
  - text: >-
      After turn 7 the window drops its oldest turn each time, so all that follows the handbook is
      paid for again. Its {lane2.total} tokens were billed as {lane2.billed}, and it lost the
      booking reference too.
    when:
      - lane2.turn7_cached == lane1.turn7_cached
      - lane2.turn8_cached < lane2.turn7_cached
      - lane2.turn16_cached == lane2.turn8_cached
      - lane2.billed > lane1.billed
      - lane2.fact1 == lost
challenge: "Beat the buffer: hold the booking reference and the dog's name, on a bill of at most 5,500 tokens."
goal: {max_billed: 5500}
hint: A memory that only ever adds turns stays cached. Try “Keywords only”, and choose its words in the lane's settings.
solution: keyword:words=booking|dog
