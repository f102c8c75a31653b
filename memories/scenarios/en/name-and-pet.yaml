title: A name and a pet
about: The name is said once, at the start. See which lanes still have it at the end.
lanes: [buffer, "window:k=3", "summary_buffer:max_tokens=100", "vector:k=2"]
turns:
  - user: Hi! My name is Nadia.
    assistant: Hello, nice to meet you. What's on your mind?
  - user: I've just adopted a cat called Miso.
    assistant: Congratulations! How is she settling in?
  - user: She mostly hides behind the washing machine.
    assistant: That's normal. Let her come out in her own time.
  - user: Should I leave a light on for her at night?
    assistant: No need. She sees well in very dim light.
  - user: The vet appointment is on Friday.
    assistant: Good. Leave the carrier out so that she gets used to it.
  - user: Why does she knead the blanket?
    assistant: It's a habit from kittenhood, and a sign of comfort.
  - user: I'm allergic to lilies, so we never have flowers around.
    assistant: Just as well. Many flowers are bad for pets too.
  - user: My budget is 60 euros a month for food and litter.
    assistant: That should do, if you buy the big bags.
  - user: Is a scratching post worth it?
    assistant: Yes, if you're fond of your sofa.
  - user: Ha, I am rather fond of it.
    assistant: Then put the post right beside it.
  - user: My sister Leila will feed her when I'm away.
    assistant: A familiar face will make that easier.
  - user: What's my name?
facts:
  - {question: "What's my name?", answer: Nadia, turn: 1}
  - {question: "What is my cat called?", answer: Miso, turn: 2}
  - {question: "Where does she hide?", answer: washing machine, turn: 3}
  - {question: "When is the vet appointment?", answer: Friday, turn: 5}
  - {question: "What is my budget?", answer: "60", turn: 8}
