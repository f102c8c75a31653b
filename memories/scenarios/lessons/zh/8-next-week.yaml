title: 下周再来
scenario: next-week
lanes: [buffer, "vector:k=1", facts]
intro: 许文静连着三个周日来商量菜单，其间预算变了，素也不吃了。通道 3 不发送对话，只发送带日期的事实，并随时新增、更新或作废。
question: 她在第 7 轮说“谢谢，再见！”，一周后说“你好呀！”。为这声问候，buffer 要付多少？
options:
  - text: 和那句道别差不多。
    when: [lane1.turn8_billed < 1.5 * lane1.turn7_billed]
  - text: 大约是道别的两倍。
    when: [lane1.turn8_billed >= 1.5 * lane1.turn7_billed, lane1.turn8_billed <= 4 * lane1.turn7_billed]
  - text: 是道别的四倍还多。
    when: [lane1.turn8_billed > 4 * lane1.turn7_billed]
explanation:
  - text: 缓存只留几分钟，所以道别按 {lane1.turn7_billed} 个 token 计费，问候却要 {lane1.turn8_billed} 个。通道 3 的提示词只有 {lane3.turn8_prompt} 个，可记录事实每轮都要多调用一次模型，对话又短，总账单反而最高。
    when:
      - lane1.turn7_cached > 0
      - lane1.turn8_cached == 0
      - lane3.turn8_prompt < 0.5 * lane1.turn8_prompt
      - lane3.billed > lane1.billed
      - lane3.billed > lane2.billed
  - text: 检索找回的是旧预算，通道 3 已经换成了新的。吃素那一条被它作废，不再发送：虽然记作丢失，却不会误导模型。
    when: [lane2.fact2 == outdated, lane3.fact2 == retrieved, lane3.fact3 == lost]
challenge: 留住过敏的事、新的预算和炖鸡的时间，而且每次发送的记忆不超过 150 个 token。
goal: {facts: [1, 2, 4], max_tokens: 150}
hint: 通道 3 只记她说的话，不记助手说的。用“自由组合”在长期事实前面加一个两轮的窗口，再设一个 token 上限。
solution: combined:of=window(k=2)|facts,max_tokens=150
