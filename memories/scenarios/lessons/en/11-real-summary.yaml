title: A real model's summary
scenario: real-summary
lanes: [buffer, "summary:max_tokens=160,every=2,picked=true", "summary:max_tokens=160,every=2"]
intro: >-
  Lanes 2 and 3 rewrite a summary every second turn, in the same room. Lane 2 picks whole
  sentences. Lane 3 plays an unedited recording of a small language model.
question: Which summary holds more of the eight facts at the end?
options:
  - text: The model's.
    when: [lane3.held > lane2.held]
  - text: They hold as many.
    when: [lane3.held == lane2.held]
  - text: The picked sentences.
    when: [lane3.held < lane2.held]
explanation:
  - text: >-
      {lane3.writer} put {lane3.summarized_tokens} tokens of conversation into
      {lane3.summary_tokens}, and its lane holds {lane3.held} of the {lane3.facts} facts.
    when: [lane3.summary_tokens < lane3.summarized_tokens]
  - text: >-
      Its summary lacks, at least word for word: {lane3.missing_values}.
    when: [lane3.missing > 0]
  - text: >-
      It still has what was later changed: {lane3.stale_values}.
    when: [lane3.stale > 0]
  - text: >-
      It has what nobody said: {lane3.invented_values}.
    when: [lane3.invented > 0]
  - text: >-
      Picked sentences are never reworded, but they take room: {lane2.summary_tokens} tokens, which
      lack {lane2.missing_values}.
    when: [lane2.missing > 0]
  - text: >-
      Lacking the new day, the same model answered in lane 2: “{lane2.reply}”
    when: [lane2.fact7 != summarized, lane2.fact7 != kept]
challenge: With a summary, hold all eight facts within 150 tokens of memory. The recording applies only to lane 3 as it is.
goal: {memories: [summary], max_tokens: 150}
hint: A summary that is rewritten every second turn gets only half of the room.
solution: summary:max_tokens=150,picked=true
