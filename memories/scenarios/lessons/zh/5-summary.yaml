title: 摘要的代价
scenario: meeting
lanes: [buffer, "summary:max_tokens=120"]
intro: 通道 2 不发送对话原文，只发送一份不超过 120 个 token 的摘要。摘要每一轮都要重写，而重写也要花 token。
question: 把重写也算上，摘要累计用掉的 token 从什么时候起比 buffer 少？
options:
  - text: 几乎从一开始。
    when: [lane2.pays_from > 0, lane2.pays_from <= 5]
  - text: 要到十几轮之后。
    when: [lane2.pays_from > 12]
  - text: 这 32 轮里始终更多。
    when: [lane2.pays_from == 0]
explanation:
  - text: 摘要从第 {lane2.pays_from} 轮起才领先，最后共用 {lane2.total} 个 token，大半花在重写上。可它的账单反而更高：这些 token 都没命中缓存，而 buffer 的 {lane1.total} 个只按 {lane1.billed} 个计费。
    when:
      - lane2.pays_from > 0
      - lane2.upkeep > 0.5 * lane2.total
      - lane2.cached == 0
      - lane2.billed > lane1.billed
  - text: "{lane2.facts} 个事实里它留住了 {lane2.held} 个。比如迁移预算就不见了。重写时只看得到旧摘要和新的一轮，所以一旦丢掉就找不回来了。"
    when: [lane2.held < lane2.facts, lane2.fact4 == lost]
challenge: 用 summary 留住做增量同步的工具，而且账单不超过 9,000 个 token。
goal: {facts: [3], max_billed: 9000, memories: [summary]}
hint: 贵就贵在重写。在通道的设置里，改成每隔几轮才写一次摘要。
solution: summary:max_tokens=120,every=3
