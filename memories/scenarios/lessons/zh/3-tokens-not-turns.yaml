title: 窗口的边缘：按轮数还是按 token
scenario: support-call
lanes: ["window:k=7", "token_buffer:max_tokens=180"]
intro: 通道 1 不论长短都保留七轮，通道 2 则是 180 个 token 装得下几轮就留几轮。顾客在第 2 轮报了订单号，在第 6 轮讲了一大段经历。
question: 到第 8 轮，哪些通道还有订单号？
options:
  - text: 两个通道都有。
    when: [lane1.fact2 == kept, lane2.fact2 == kept]
  - text: 只有 token 缓冲有。
    when: [lane1.fact2 == lost, lane2.fact2 == kept]
  - text: 只有窗口有。
    when: [lane1.fact2 == kept, lane2.fact2 == lost]
explanation:
  - text: token 缓冲最多只发送了 {lane2.peak} 个 token，但那段经历占去了大半，最后只剩 {lane2.kept} 轮。订单号的下场：{lane2.why2}。
    when: [lane2.peak <= 180, lane2.fact2 == lost, lane2.kept < lane1.kept]
  - text: 窗口留足了 {lane1.kept} 轮，最多时却发送了 {lane1.peak} 个 token。轮数和 token 数，你只能定下一个，另一个由用户决定。
    when: [lane1.kept == 7, lane1.peak > 180]
  - text: 名字正处在窗口的边缘，下一份提示词里就不会有它。事实不会慢慢变淡：这一轮还一字不差，下一轮就没有了。
    when: [lane1.kept == 7, lane1.fact1 == lost, lane1.fact2 == kept]
challenge: 留住订单号和付款金额，而且每次发送的记忆不超过 70 个 token。
goal: {facts: [2, 4], max_tokens: 70}
hint: 只留最近几轮是做不到的。试试能跳过那段经历的记忆，比如摘要。
solution: summary:max_tokens=60,preset=customer_service
