title: A support call
about: One long message at turn 6 pushes the order number out of the token buffer, but not out of the window.
system: You are a support agent for a furniture shop.
lanes: [buffer, "window:k=7", "token_buffer:max_tokens=180", "summary:max_tokens=60,preset=customer_service"]
turns:
  - user: Hello, this is Tomas Brandt.
    assistant: Good morning. How can I help?
  - user: My order number is 73041.
    assistant: Thank you, I have it open.
  - user: The bookcase arrived with a cracked shelf.
    assistant: I'm sorry about that. We'll put it right.
  - user: I paid 219 euros for it.
    assistant: Yes, I can see the payment.
  - user: Do I have to send the whole thing back?
    assistant: No, we can send just the part.
  - user: >-
      Good, because getting it upstairs was an ordeal. The lift was out of order, so my neighbour
      and I carried it up the stairs, and it wouldn't go round the corner on the landing, so we had
      to take it out of the box and carry the boards up in armfuls. Then it turned out that the
      screws were still in the box, which was outside in the rain, and by the time everything was
      inside we were both too tired to build anything and simply ordered a pizza.
    assistant: That sounds exhausting. Nothing will need carrying down again.
  - user: Please deliver the new shelf to my office in Leiden.
    assistant: Certainly. I've changed the address.
  - user: What was my order number again?
facts:
  - {question: "What is my name?", answer: Tomas, turn: 1}
  - {question: "What is my order number?", answer: "73041", turn: 2}
  - {question: "What is wrong with the bookcase?", answer: cracked shelf, turn: 3}
  - {question: "How much did I pay?", answer: "219", turn: 4}
  - {question: "Where should the new shelf be delivered?", answer: Leiden, turn: 7}
