title: 真实模型写的摘要
scenario: real-summary
lanes: [buffer, "summary:max_tokens=160,every=2,picked=true", "summary:max_tokens=160,every=2"]
intro: >-
  通道 2 和 3 每两轮重写一次摘要，空间一样大。通道 2 挑选原句，通道 3 回放一个小型语言模型未经修改的录制结果。这个模型主要用英文训练，所以录制用的是英文对话。
question: 到最后，八个事实里哪份摘要留住的更多？
options:
  - text: 模型写的。
    when: [lane3.held > lane2.held]
  - text: 一样多。
    when: [lane3.held == lane2.held]
  - text: 挑选的原句。
    when: [lane3.held < lane2.held]
explanation:
  - text: >-
      {lane3.writer} 把 {lane3.summarized_tokens} 个 token 的对话压成了 {lane3.summary_tokens} 个，它的通道留住了 {lane3.facts} 个事实中的 {lane3.held} 个。
    when: [lane3.summary_tokens < lane3.summarized_tokens]
  - text: >-
      它的摘要里找不到这些原词：{lane3.missing_values}。
    when: [lane3.missing > 0]
  - text: >-
      它还留着后来改掉的内容：{lane3.stale_values}。
    when: [lane3.stale > 0]
  - text: >-
      它写了没人说过的内容：{lane3.invented_values}。
    when: [lane3.invented > 0]
  - text: >-
      挑选的原句不会走样，但很占地方：用了 {lane2.summary_tokens} 个 token，仍缺少 {lane2.missing_values}。
    when: [lane2.missing > 0]
  - text: >-
      通道 2 缺少改过的日期，同一个模型在那里答道：“{lane2.reply}”
    when: [lane2.fact7 != summarized, lane2.fact7 != kept]
challenge: 用 summary 留住全部八个事实，记忆不超过 150 个 token。录制结果只适用于未改动的通道 3。
goal: {memories: [summary], max_tokens: 150}
hint: 每两轮才重写一次的摘要只能用一半空间。
solution: summary:max_tokens=150,picked=true
