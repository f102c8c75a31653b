# Never edit this file. It was written by: python -m tests.recording real-summary HuggingFaceTB/SmolLM2-1.7B-Instruct
model:
  name: local:HuggingFaceTB/SmolLM2-1.7B-Instruct
  reply_tokens: 400
  endpoint: e770b3570eb18f1eba97084f001210cd
model_calls:
- lane: buffer
  turn: 9
  call: reply 1
  history: 7ceb562ecf7cb6ba3ee327eecfc7f4c0
  setting: f2836aba2b60cd6441d3511bc0daef5c
  model: e65efcd6d6ceedc69fbf1ef75f41abfd
  endpoint: e770b3570eb18f1eba97084f001210cd
  prompt: dc9e1fcc731daf3e423f8c7d23f2a295
  text: The party is on Sunday.
  usage:
  - 340
  - 7
  - 0
  seconds: 115.377
- lane: summary:max_tokens=160,every=2
  turn: 2
  call: rewrite 1
  history: 7e29d67d4b88158be3405e8d487ff3c7
  setting: f2836aba2b60cd6441d3511bc0daef5c
  model: e65efcd6d6ceedc69fbf1ef75f41abfd
  endpoint: e770b3570eb18f1eba97084f001210cd
  prompt: 22f64c476bb9e02978325939f2ff7212
  text: We know that Ingrid has been appointed to organize her dad's 70th birthday party, which is scheduled
    for Saturday.
  usage:
  - 152
  - 27
  - 0
  seconds: 135.184
- lane: summary:max_tokens=160,every=2
  turn: 4
  call: rewrite 1
  history: 5c87726572bd88fa7c6a3c425b9ab243
  setting: f2836aba2b60cd6441d3511bc0daef5c
  model: e65efcd6d6ceedc69fbf1ef75f41abfd
  endpoint: e770b3570eb18f1eba97084f001210cd
  prompt: 10e0856ed176694d8d036ecf52e7ffa8
  text: We know that Ingrid has been appointed to organize her dad's 70th birthday party, which is scheduled
    for Saturday. Earlier, Ingrid booked the Boathouse for the party. There will be 24 guests attending
    the event.
  usage:
  - 178
  - 52
  - 24
  seconds: 48.186
- lane: summary:max_tokens=160,every=2
  turn: 6
  call: rewrite 1
  history: b32bdcbbea0fc1d3ccf55f5b187ec183
  setting: f2836aba2b60cd6441d3511bc0daef5c
  model: e65efcd6d6ceedc69fbf1ef75f41abfd
  endpoint: e770b3570eb18f1eba97084f001210cd
  prompt: 42388170c7dd40b4ac2e04a3c9d452d4
  text: Ingrid has organized her dad's 70th birthday party, which is scheduled for Saturday, and booked
    the Boathouse for the event. There will be 24 guests attending the party.
  usage:
  - 201
  - 43
  - 52
  seconds: 38.485
- lane: summary:max_tokens=160,every=2
  turn: 8
  call: rewrite 1
  history: 12133ba8f632c2520d1df8f6bb7726d9
  setting: f2836aba2b60cd6441d3511bc0daef5c
  model: e65efcd6d6ceedc69fbf1ef75f41abfd
  endpoint: e770b3570eb18f1eba97084f001210cd
  prompt: 71f74997c1205b486e1edd99c338101c
  text: Ingrid has organized a 70th birthday party for her dad, which was initially scheduled for Saturday,
    but has been moved to Sunday due to double-bookings. The party will be attended by 24 guests. Ingrid
    aims to keep the event under 900 euros, which should cover lunch and drinks.
  usage:
  - 195
  - 68
  - 26
  seconds: 69.373
- lane: summary:max_tokens=160,every=2
  turn: 9
  call: reply 1
  history: 7ceb562ecf7cb6ba3ee327eecfc7f4c0
  setting: f2836aba2b60cd6441d3511bc0daef5c
  model: e65efcd6d6ceedc69fbf1ef75f41abfd
  endpoint: e770b3570eb18f1eba97084f001210cd
  prompt: d2d857e4097b6d56bbbcd8bef05acdb8
  text: The party is on Sunday.
  usage:
  - 90
  - 7
  - 6
  seconds: 20.059
- lane: summary:max_tokens=160,every=2,picked=true
  turn: 9
  call: reply 1
  history: 7ceb562ecf7cb6ba3ee327eecfc7f4c0
  setting: f2836aba2b60cd6441d3511bc0daef5c
  model: e65efcd6d6ceedc69fbf1ef75f41abfd
  endpoint: e770b3570eb18f1eba97084f001210cd
  prompt: f69d8e66e04b91896b92e6225f5ecfdc
  text: The party is on Saturday, the 15th.
  usage:
  - 102
  - 13
  - 0
  seconds: 122.492
