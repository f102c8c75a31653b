title: 三个星期的琐事
about: 过期记忆留着这一周的全部内容，包括窗口丢掉的取件码。名字却和很久以前的午饭一起过期了，除非把过期的内容写成摘要。
lanes: [buffer, "window:k=3", "expiring:days=7", "expiring:days=7,compress=true"]
turns:
  - user: 你好，我叫周明远。
    assistant: 你好，有什么可以帮你？
    at: 2026-03-02T09:00:00
  - user: 午饭记得提醒我点牛肉面。
    assistant: 好的，中午提醒你。
    at: 2026-03-02T09:05:00
  - user: 修水管的师傅下午来。
    assistant: 先把水槽下面腾空。
    at: 2026-03-06T11:00:00
  - user: 有个快递到了，取件码是6194。
    assistant: 驿站一般会保管一个星期。
    at: 2026-03-18T17:30:00
  - user: 衬衫上的咖啡渍怎么洗？
    assistant: 用冷水从背面冲。
    at: 2026-03-19T08:40:00
  - user: 真洗掉了，谢谢。
    assistant: 那就好。
    at: 2026-03-19T19:00:00
  - user: 推荐一道省事的晚饭。
    assistant: 蛋炒饭，冰箱里有什么就放什么。
    at: 2026-03-20T18:30:00
  - user: 我总算出门去驿站了。
    assistant: 别忘了带手机。
    at: 2026-03-21T10:00:00
  - user: 取件码是多少？
    at: 2026-03-21T10:15:00
facts:
  - {question: 我叫什么名字？, answer: 周明远, turn: 1}
  - {question: 取件码是多少？, answer: "6194", turn: 4}
