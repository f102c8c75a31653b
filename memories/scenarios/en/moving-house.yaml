title: Moving house
about: The profile replaces the old city with the new one, while the search fetches the old. But the profile is only about the user, so it has no row for the book that the assistant recommended.
lanes: [buffer, "window:k=2", "vector:k=1", "profile:max_tokens=60"]
turns:
  - user: Hi, my name is Elena.
    assistant: Hello. What's new?
  - user: I live in Porto.
    assistant: A lovely city to live in.
  - user: I work as a nurse.
    assistant: That must keep you on your feet.
  - user: Recommend a novel for the night shift.
    assistant: Try Piranesi. It's short, and hard to put down.
  - user: What a month of boxes and paperwork. I moved to Ghent, and my back still aches.
    assistant: Put your feet up. The unpacking can wait.
  - user: How do I get tape marks off a table?
    assistant: Rub them with a little cooking oil.
  - user: That did the trick.
    assistant: Wipe it with soapy water afterwards.
  - user: Good, that's the last job done.
    assistant: Time for a cup of tea.
  - user: Where do I live?
facts:
  - {question: "What is my name?", answer: Elena, turn: 1}
  - {question: "Which novel did you recommend?", answer: Piranesi, turn: 4}
  - {question: "Where do I live?", answer: Ghent, turn: 5, outdated: [Porto]}
