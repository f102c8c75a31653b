title: 越滚越长的提示词
scenario: meeting
lanes: [buffer, "window:k=3"]
context_limit: 1000
intro: buffer 什么都不忘，因为它每一轮都把全部内容重发一遍。这场会议有 32 轮，我们假设模型一次最多接收 1,000 个 token。
question: buffer 跑完 32 轮用掉的 token，是前 16 轮的几倍？
options:
  - text: 大约两倍。
    when: [lane1.total < 2.5 * lane1.halfway_total]
  - text: 大约四倍。
    when: [lane1.total > 3.5 * lane1.halfway_total, lane1.total < 4.5 * lane1.halfway_total]
  - text: 大约十倍。
    when: [lane1.total > 8 * lane1.halfway_total]
explanation:
  - text: 到一半时 buffer 用了 {lane1.halfway_total} 个 token，到最后是 {lane1.total} 个。提示词的份数翻倍，平均长度也翻倍，token 就成了四倍。账单却只翻了一倍，是 {lane1.billed} 个，原因见第 4 课。
    when:
      - lane1.total > 3.5 * lane1.halfway_total
      - lane1.total < 4.5 * lane1.halfway_total
      - lane1.billed > 1.7 * lane1.halfway_billed
      - lane1.billed < 2.3 * lane1.halfway_billed
  - text: 从第 {lane1.overflow} 轮起，它的提示词就超出了上限。真有这么小的模型，要么拒收，要么把它截断。
    when: [lane1.overflow > 0]
  - text: 窗口从未超限，只用了 {lane2.total} 个 token，但 {lane2.facts} 个事实里它留住了 {lane2.held} 个。窗口只看新旧，不看轻重。
    when: [lane2.overflow == 0, lane2.total < 0.5 * lane1.total, lane2.held < lane1.held]
challenge: 留住变更单号，而且整场会议最多用 15,000 个 token。
goal: {facts: [8], max_total: 15000}
hint: 单号出现在第 26 轮。把窗口加宽，直到够得着那一轮。
solution: window:k=8
