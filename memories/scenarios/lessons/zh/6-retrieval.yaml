title: 检索和它漏掉的追问
scenario: follow-up
lanes: ["window:k=1", "vector:k=2"]
intro: 通道 2 存下每一轮，再为每条消息检索意思最接近的两轮。一位游客在第 6 轮听说了游船，接着问“那要多少钱？”
question: 哪些通道的提示词里会有游船的价格？
options:
  - text: 只有那个一轮的窗口。
    when: [lane1.fact2 == kept, lane2.fact2 == lost]
  - text: 只有检索。
    when: [lane1.fact2 == lost, lane2.fact2 != lost]
  - text: 两个通道都有。
    when: [lane1.fact2 == kept, lane2.fact2 != lost]
explanation:
  - text: 听过上一轮，才知道“那”指的是游船。检索只看这句问题本身，游船那一轮的结果是：{lane2.why2}。
    when: [lane2.fact2 == lost]
  - text: 只要说出主题，检索就很管用：问起地铁日票，它能找回窗口早已丢掉的第 1 轮。两个通道正好互补。
    when: [lane2.fact1 == retrieved, lane1.fact1 == lost, lane1.fact2 == kept]
challenge: 在一个通道里同时留住两个价格，而且每次发送的记忆不超过 100 个 token。
goal: {max_tokens: 100}
hint: 添加“自由组合”这种记忆，把一个小窗口和一个小检索组合起来。
solution: combined:of=window(k=2)|vector(k=1)
