title: 迟到的订单
system: 你是一名客服。
turns:
  - user: 我叫小林，订单号是 048213。
    assistant: 好的，已经查到了。
  - user: 请周一送来。
  - user: 改成周四吧。
facts:
  - question: 我的订单号是多少？
    answer: "048213"
  - question: 哪天送货？
    answer: 周四
    turn: 3
    outdated: [周一]
