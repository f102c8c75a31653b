title: A road trip
about: Combined and hybrid hold both the old booking code, which the window loses, and the follow-up, which the search misses. Neither can list every stop, as those are spread over the whole conversation.
lanes: ["window:k=2", "vector:k=2", "combined:of=window(k=2)|vector(k=2),max_tokens=120", "hybrid:max_tokens=100"]
turns:
  - user: I've hired a car for Scotland. The booking code is KX482.
    assistant: Keep that handy for the rental desk.
  - user: We'll sleep in Stirling first.
    assistant: Go up to the castle early, before the coaches.
  - user: How long does it take to walk round the castle?
    assistant: It takes about two hours.
  - user: Then my aunt is putting us up in Oban.
    assistant: Bring her something from home.
  - user: How long does it take to get to Mull?
    assistant: It takes fifty minutes on the ferry.
  - user: After that we're camping at Glencoe.
    assistant: Pack something against the midges.
  - user: How long does it take to put up a tent?
    assistant: It takes a quarter of an hour, with practice.
  - user: My partner wants a night in Inverness too.
    assistant: There's good music in the pubs by the river.
  - user: Suggest a treat for a rainy day.
    assistant: Ride the steam train over the viaduct, with tea and scones. It takes six hours, there and back.
  - user: How long does it take?
    answered_in: 9
facts:
  - {question: "What is the booking code for the car?", answer: KX482, turn: 1}
  - {question: "How long does it take?", answer: six hours, turn: 9}
  - {question: "Can you sum up the whole route?", evidence: [Stirling, Oban, Glencoe, Inverness]}
