version: 1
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
- prompt: 17a62beaa021a3cc4b0500dc5421406f
  turn: 1
  text: 这是模型写的第1条
  seconds: 0
- prompt: d8a7f6b9911a537282310e83f8971fc9
  turn: 1
  text: 这是模型写的第2条
  seconds: 0
- prompt: 45391b15e1d8883c27615bd931ff3e68
  turn: 2
  text: 这是模型写的第3条
  seconds: 0
- prompt: 58a929a53eb68e1cbf7db0bf609227a7
  turn: 2
  text: 这是模型写的第4条
  seconds: 0
- prompt: a34a75aff0293df0be9e14f9c9d0f59e
  turn: 3
  text: 这是模型写的第5条
  seconds: 0
- prompt: d7965d3d105b6edddec4a1eb1a46c415
  turn: 3
  text: 这是模型写的第6条
  seconds: 0
- prompt: 900d3c824bd76b4b300540cc71f52596
  turn: 4
  text: 这是模型写的第7条
  seconds: 0
- prompt: af5b535b3534165498b4991d1fbce546
  turn: 4
  text: 这是模型写的第8条
  seconds: 0
- prompt: 753df4131ac81dbe57d635055edb6e11
  turn: 5
  text: 这是模型写的第9条
  seconds: 0
- prompt: 3706c8e0ec6238079f99cf088ec12923
  turn: 5
  text: 这是模型写的第10条
  seconds: 0
- prompt: 5d9e431f62c14874c1898cfadea8670c
  turn: 2
  text: 这是模型写的第11条
  seconds: 0
- prompt: be5c0cc740ef1726d891a049a1724e68
  turn: 3
  text: 这是模型写的第12条
  seconds: 0
- prompt: 49694cee116073294aebd279be50d6c8
  turn: 3
  text: 这是模型写的第13条
  seconds: 0
- prompt: dcba2cb385e62daf49e4115d4f4321a7
  turn: 4
  text: 这是模型写的第14条
  seconds: 0
- prompt: bd53b3bd9d1678d23bf475f8d56ca367
  turn: 5
  text: 这是模型写的第15条
  seconds: 0
- prompt: 3ffb6dc94efbc34e36e5f809f371007b
  turn: 5
  text: 这是模型写的第16条
  seconds: 0
- prompt: f7bfa4af30310335d43aeff9ddf8735c
  turn: 1
  text: 这是模型写的第17条
  seconds: 0
- prompt: 688d259098826a03beef70d91abd43d8
  turn: 2
  text: 这是模型写的第18条
  seconds: 0
- prompt: e1116ebed9794b94a38971d0352fedaa
  turn: 2
  text: 这是模型写的第19条
  seconds: 0
- prompt: ea56ff322f115b19604f8fb477d81512
  turn: 2
  text: 这是模型写的第20条
  seconds: 0
- prompt: b612b392f610b2bab832ff95d97347a5
  turn: 3
  text: 这是模型写的第21条
  seconds: 0
- prompt: fd23d9a831c6ddb8257d8b6c83ada1cb
  turn: 3
  text: 这是模型写的第22条
  seconds: 0
- prompt: 975bc46beee1bdecfa971240b290a9cf
  turn: 3
  text: 这是模型写的第23条
  seconds: 0
- prompt: eb377aad1070dce1ca7d4821265aaa1a
  turn: 3
  text: 这是模型写的第24条
  seconds: 0
- prompt: de6914aebfc83d407bc875aba27061a9
  turn: 4
  text: 这是模型写的第25条
  seconds: 0
- prompt: 1fe13af934e5b32ef55fe8e0c83ee39b
  turn: 4
  text: 这是模型写的第26条
  seconds: 0
- prompt: 6cececc50c76a7eed74069abe55960ab
  turn: 4
  text: 这是模型写的第27条
  seconds: 0
- prompt: 703d89152c8cb73cdc53253543fc3efe
  turn: 4
  text: 这是模型写的第28条
  seconds: 0
- prompt: 5714567cab3ea5957c7998ab47f7e6e1
  turn: 5
  text: 这是模型写的第29条
  seconds: 0
- prompt: 49071e1181f6dd06a2bcfd4e99b33194
  turn: 5
  text: 这是模型写的第30条
  seconds: 0
- prompt: cf096f1ed7646c4bcb1abbf256400eae
  turn: 5
  text: 这是模型写的第31条
  seconds: 0
- prompt: f051a4eb4755414e2d295cdc1e59a1d2
  turn: 5
  text: 这是模型写的第32条
  seconds: 0
