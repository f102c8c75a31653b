title: 模型什么都不记得
scenario: name-and-pet
lanes: [none, buffer]
intro: 模型每次只看到一份提示词，此外一无所知。通道 1 只发送最新的一条消息，通道 2 每一轮都把整段对话重发一遍。
question: 林晓禾在第 1 轮说了名字，到第 12 轮再问。哪些通道还有这个名字？
options:
  - text: 两个通道都有。
    when: [lane1.fact1 == kept, lane2.fact1 == kept]
  - text: 只有通道 2（buffer）有。
    when: [lane1.fact1 == lost, lane2.fact1 == kept]
  - text: 两个通道都没有。
    when: [lane1.fact1 == lost, lane2.fact1 == lost]
explanation:
  - text: 通道 1 最后的提示词里只有那句问题，共 {lane1.last_prompt} 个 token。名字不在里面，怎么答都只能是猜。
    when: [lane1.peak == 0, lane1.fact1 == lost]
  - text: 通道 2 发送了 {lane2.last_prompt} 个 token，{lane2.facts} 个事实全都在。所谓记忆，就是一条决定下一份提示词里放什么的规则。点一下通道的 token 数就能看到。
    when: [lane2.held == lane2.facts]
challenge: 留住林晓禾的名字，而且每次发送的记忆不超过 100 个 token。
goal: {facts: [1], max_tokens: 100}
hint: 添加“只留关键词”这种记忆。它只保留含有特定词语的那几轮。
solution: keyword
