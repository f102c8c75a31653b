title: 会变的事实
scenario: changing-plan
lanes: [buffer, "window:k=3", "vector:k=2"]
intro: 第 2 轮说聚餐定在周一，第 3 轮用户改口：“哦不对，改成周四。”八轮之后，用户问聚餐定在哪天。
question: 通道 3 的检索会把什么放进提示词？
options:
  - text: 新的日子，周四。
    when: [lane3.fact1 != outdated, lane3.fact1 != lost]
  - text: 哪一天都没有。
    when: [lane3.fact1 == lost]
  - text: 只有旧的日子，周一。
    when: [lane3.fact1 == outdated]
explanation:
  - text: 旧的那一轮和问题很像，改口的那一轮却没提聚餐。所以在通道 3 里，{lane3.why1}。
    when: [lane3.fact1 == outdated]
  - text: 窗口把两个日子都丢了，模型至少还能说不知道。过时的事实比丢失更糟，因为它让模型有凭有据地答错。
    when: [lane2.fact1 == lost]
  - text: 预算也变过，检索却找到了新的数目，因为那次改口说出了主题。
    when: [lane3.fact3 == retrieved]
challenge: 留住全部三个事实的最新值，而且每次发送的记忆不超过 100 个 token。
goal: {max_tokens: 100}
hint: 摘要按顺序读每一轮，所以改口的话和原话它都看得到。
solution: summary:max_tokens=80
