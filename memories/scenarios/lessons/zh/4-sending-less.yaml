title: 发得少，为什么反而更贵
scenario: camper-van
lanes: [buffer, "window:k=6"]
intro: 这段对话的每份提示词都以一本长长的手册开头。通道 1 在后面接上整段对话，通道 2 只接最近六轮。两边都按如今多数服务商的办法计费，也就是带提示词缓存。
question: 16 轮下来，窗口的账单和 buffer 比会怎样？
options:
  - text: 窗口贵得多。
    when: [lane2.billed > 1.25 * lane1.billed]
  - text: 两边差不多。
    when: [lane2.billed >= 0.95 * lane1.billed, lane2.billed <= 1.25 * lane1.billed]
  - text: 窗口更便宜。
    when: [lane2.billed < 0.95 * lane1.billed]
explanation:
  - text: 提示词的开头只要和刚发过的相同，又够 1,024 个 token，就会命中缓存，只收一折。buffer 只往末尾添内容，所以 {lane1.total} 个 token 只按 {lane1.billed} 个计费。
    when: [lane1.cached > 0.8 * lane1.total, lane1.billed < 0.3 * lane1.total]
  - text: 第 7 轮之后，窗口每次都丢掉最早的一轮，手册之后的内容就全得按原价重付。它的 {lane2.total} 个 token 按 {lane2.billed} 个计费，还把预订号弄丢了。
    when:
      - lane2.turn7_cached == lane1.turn7_cached
      - lane2.turn8_cached < lane2.turn7_cached
      - lane2.turn16_cached == lane2.turn8_cached
      - lane2.billed > lane1.billed
      - lane2.fact1 == lost
challenge: 比 buffer 更省：留住预订号和狗的名字，账单不超过 5,500 个 token。
goal: {max_billed: 5500}
hint: 只添不删的记忆能一直命中缓存。试试“只留关键词”，在通道的设置里自己挑词。
solution: keyword:words=预订号|狗
