version: 2
system: 回答要简短。
greeting: 你好，有什么可以帮你？
lanes:
- summary:preset=medical
- summary_buffer:max_tokens=40
- vector:k=3,max_tokens=44
- combined:of=profile|vector(k=1)
- hybrid
model:
  name: mock
  reply_tokens: 400
turns:
- user: 我叫王小明，住在杭州。
- user: 我的猫叫豆腐。
- user: 我对花生过敏。
- user: 我的猫叫什么？
- user: 我住在哪里？
model_calls:
- lane: summary:max_tokens=120,preset=medical
  turn: 1
  call: reply 1
  history: e281ccccd244d0d14befa6a3bd54a9d4
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: e57ecaaa8dd21c5eacf424da979c397f
  text: 这是模型写的第1条
  seconds: 0
- lane: summary:max_tokens=120,preset=medical
  turn: 1
  call: rewrite 1
  history: e281ccccd244d0d14befa6a3bd54a9d4
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 5a3172efea5d31b3c108807fd548271f
  text: 这是模型写的第2条
  seconds: 0
- lane: summary:max_tokens=120,preset=medical
  turn: 2
  call: reply 1
  history: 7685ea7dc59dbc157468abd5e8093c6c
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 151cc6baf190182966d691b4abd7744f
  text: 这是模型写的第3条
  seconds: 0
- lane: summary:max_tokens=120,preset=medical
  turn: 2
  call: rewrite 1
  history: 7685ea7dc59dbc157468abd5e8093c6c
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 4c47d9e09bcf4bde94a8836772486773
  text: 这是模型写的第4条
  seconds: 0
- lane: summary:max_tokens=120,preset=medical
  turn: 3
  call: reply 1
  history: 17c4e8ee4da3dec6e6c911b741a42b22
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 0c9e195d66e0347a460c10fb4b388258
  text: 这是模型写的第5条
  seconds: 0
- lane: summary:max_tokens=120,preset=medical
  turn: 3
  call: rewrite 1
  history: 17c4e8ee4da3dec6e6c911b741a42b22
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 9534dae4594bf69848bc1f4cc26b4ada
  text: 这是模型写的第6条
  seconds: 0
- lane: summary:max_tokens=120,preset=medical
  turn: 4
  call: reply 1
  history: d7eef434b2baa1b16c7c72915158bdf5
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: e308f0fff9e50a22c68538b2e9c956f9
  text: 这是模型写的第7条
  seconds: 0
- lane: summary:max_tokens=120,preset=medical
  turn: 4
  call: rewrite 1
  history: d7eef434b2baa1b16c7c72915158bdf5
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: b8ccc4d002a239a9d93f155119aabe4f
  text: 这是模型写的第8条
  seconds: 0
- lane: summary_buffer:max_tokens=40
  turn: 1
  call: reply 1
  history: e281ccccd244d0d14befa6a3bd54a9d4
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: e57ecaaa8dd21c5eacf424da979c397f
  text: 这是模型写的第1条
  seconds: 0
- lane: summary_buffer:max_tokens=40
  turn: 2
  call: reply 1
  history: 7685ea7dc59dbc157468abd5e8093c6c
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 6704da476e1da611720053f7f5dd45c0
  text: 这是模型写的第9条
  seconds: 0
- lane: combined:of=profile(max_tokens=120)|vector(k=1)
  turn: 1
  call: reply 1
  history: e281ccccd244d0d14befa6a3bd54a9d4
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: e57ecaaa8dd21c5eacf424da979c397f
  text: 这是模型写的第1条
  seconds: 0
- lane: combined:of=profile(max_tokens=120)|vector(k=1)
  turn: 1
  call: rewrite 1
  history: e281ccccd244d0d14befa6a3bd54a9d4
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: df606a760428e1737b986fdf270c59df
  text: 这是模型写的第10条
  seconds: 0
- lane: hybrid:max_tokens=500
  turn: 1
  call: reply 1
  history: e281ccccd244d0d14befa6a3bd54a9d4
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: e57ecaaa8dd21c5eacf424da979c397f
  text: 这是模型写的第1条
  seconds: 0
- lane: hybrid:max_tokens=500
  turn: 2
  call: reply 1
  history: 7685ea7dc59dbc157468abd5e8093c6c
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 6704da476e1da611720053f7f5dd45c0
  text: 这是模型写的第9条
  seconds: 0
- lane: summary:max_tokens=120,preset=medical
  turn: 5
  call: reply 1
  history: 60e5f37f139381afadac9a1f6b0302f6
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: fcc9b7fdb5499141c25f0db1c24fc52e
  text: 这是模型写的第11条
  seconds: 0
- lane: summary:max_tokens=120,preset=medical
  turn: 5
  call: rewrite 1
  history: 60e5f37f139381afadac9a1f6b0302f6
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: d1cd9777774eb48458f6ef03f0ff5964
  text: 这是模型写的第12条
  seconds: 0
- lane: vector:k=3,max_tokens=44
  turn: 1
  call: reply 1
  history: e281ccccd244d0d14befa6a3bd54a9d4
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: e57ecaaa8dd21c5eacf424da979c397f
  text: 这是模型写的第1条
  seconds: 0
- lane: summary_buffer:max_tokens=40
  turn: 3
  call: reply 1
  history: 17c4e8ee4da3dec6e6c911b741a42b22
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 2ba7a60fec543dfc32fc3b9266bb2734
  text: 这是模型写的第13条
  seconds: 0
- lane: summary_buffer:max_tokens=40
  turn: 3
  call: rewrite 1
  history: 17c4e8ee4da3dec6e6c911b741a42b22
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 685c7c6863752e25219f82f73a64405b
  text: 这是模型写的第14条
  seconds: 0
- lane: summary_buffer:max_tokens=40
  turn: 4
  call: reply 1
  history: d7eef434b2baa1b16c7c72915158bdf5
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: b1e7fcb04832a7255c4b50d331992b90
  text: 这是模型写的第15条
  seconds: 0
- lane: summary_buffer:max_tokens=40
  turn: 5
  call: reply 1
  history: 60e5f37f139381afadac9a1f6b0302f6
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 5430bd8451bd5ae6a5ded1b9b10d05db
  text: 这是模型写的第16条
  seconds: 0
- lane: summary_buffer:max_tokens=40
  turn: 5
  call: rewrite 1
  history: 60e5f37f139381afadac9a1f6b0302f6
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: e812db4595816ac7dc594631cb8f19e6
  text: 这是模型写的第17条
  seconds: 0
- lane: hybrid:max_tokens=500
  turn: 3
  call: reply 1
  history: 17c4e8ee4da3dec6e6c911b741a42b22
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 153e88e462fd88e66cde3801ef4eddd1
  text: 这是模型写的第18条
  seconds: 0
- lane: combined:of=profile(max_tokens=120)|vector(k=1)
  turn: 2
  call: reply 1
  history: 7685ea7dc59dbc157468abd5e8093c6c
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 9d17897bff656185619822c11cd9619e
  text: 这是模型写的第19条
  seconds: 0
- lane: combined:of=profile(max_tokens=120)|vector(k=1)
  turn: 2
  call: rewrite 1
  history: 7685ea7dc59dbc157468abd5e8093c6c
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: cfa649f9084405c6298ec9741e14a92d
  text: 这是模型写的第20条
  seconds: 0
- lane: vector:k=3,max_tokens=44
  turn: 2
  call: reply 1
  history: 7685ea7dc59dbc157468abd5e8093c6c
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 2c49e10856b0197840a79eea57b1d963
  text: 这是模型写的第21条
  seconds: 0
- lane: hybrid:max_tokens=500
  turn: 4
  call: reply 1
  history: d7eef434b2baa1b16c7c72915158bdf5
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 119a4e925b6607302501778c54a457a0
  text: 这是模型写的第22条
  seconds: 0
- lane: combined:of=profile(max_tokens=120)|vector(k=1)
  turn: 3
  call: reply 1
  history: 17c4e8ee4da3dec6e6c911b741a42b22
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 143f19a099777bcb07032f87213475b4
  text: 这是模型写的第23条
  seconds: 0
- lane: combined:of=profile(max_tokens=120)|vector(k=1)
  turn: 3
  call: rewrite 1
  history: 17c4e8ee4da3dec6e6c911b741a42b22
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 786495a3ebb16327ffed3c07f3c11cf4
  text: 这是模型写的第24条
  seconds: 0
- lane: vector:k=3,max_tokens=44
  turn: 3
  call: reply 1
  history: 17c4e8ee4da3dec6e6c911b741a42b22
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 6772632cce4c9a1de4c3424206f6ba95
  text: 这是模型写的第25条
  seconds: 0
- lane: hybrid:max_tokens=500
  turn: 5
  call: reply 1
  history: 60e5f37f139381afadac9a1f6b0302f6
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: c87ba49a7018ea0227e1e2022c32cb09
  text: 这是模型写的第26条
  seconds: 0
- lane: vector:k=3,max_tokens=44
  turn: 4
  call: reply 1
  history: d7eef434b2baa1b16c7c72915158bdf5
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 26b2014ee2a2cd1cb0fb2dc9f6ff4211
  text: 这是模型写的第27条
  seconds: 0
- lane: combined:of=profile(max_tokens=120)|vector(k=1)
  turn: 4
  call: reply 1
  history: d7eef434b2baa1b16c7c72915158bdf5
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: aff1060d192dcde612cd098e342e5142
  text: 这是模型写的第28条
  seconds: 0
- lane: combined:of=profile(max_tokens=120)|vector(k=1)
  turn: 4
  call: rewrite 1
  history: d7eef434b2baa1b16c7c72915158bdf5
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 6c26c23e71bdda000b177089521ead09
  text: 这是模型写的第29条
  seconds: 0
- lane: vector:k=3,max_tokens=44
  turn: 5
  call: reply 1
  history: 60e5f37f139381afadac9a1f6b0302f6
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 9d1edbe7474f02064bfc9d5ccfa2fe78
  text: 这是模型写的第30条
  seconds: 0
- lane: combined:of=profile(max_tokens=120)|vector(k=1)
  turn: 5
  call: reply 1
  history: 60e5f37f139381afadac9a1f6b0302f6
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: 4d97a83edd440b83d7a0255a6f056b45
  text: 这是模型写的第31条
  seconds: 0
- lane: combined:of=profile(max_tokens=120)|vector(k=1)
  turn: 5
  call: rewrite 1
  history: 60e5f37f139381afadac9a1f6b0302f6
  setting: cc14a100935a0b93f4c6041d2c9503d7
  model: d4d01305fbf21ebd828bc859c7fde183
  prompt: ffb4a9821020e85f0efea9c035a9085d
  text: 这是模型写的第32条
  seconds: 0
