title: 变来变去的计划
about: 改口的那句话没有再提主题，所以检索只找到旧日期，漏掉了新日期。
lanes: [buffer, "window:k=3", "summary_buffer:max_tokens=120", "vector:k=2"]
turns:
  - user: 我在给同事张罗一场欢送聚餐。
    assistant: 真有心。目前定下了哪些事？
  - user: 聚餐定在周一。
    assistant: 那天餐厅不忙，应该很好订。
  - user: 哦不对，改成周四。
    assistant: 没问题。
  - user: 我的预算是2000元。
    assistant: 可以挑的地方不少。
  - user: 要不要安排人讲几句？
    assistant: 简短一点，放在上甜点之前。
  - user: 餐厅叫望江楼。
    assistant: 记得要一张圆桌。
  - user: 领导带来了好消息。我的预算改成了3000元。
    assistant: 那还能再添一份礼物。
  - user: 送什么礼物比较好？
    assistant: 实用的东西，再加一张大家签名的卡片。
  - user: 那我把卡片传一圈。
    assistant: 早点开始，总会有人不在。
  - user: 谢谢，差不多有眉目了。
    assistant: 听起来会很温馨。
  - user: 聚餐定在哪天？
facts:
  - {question: 聚餐定在哪天？, answer: 周四, turn: 3, outdated: [周一]}
  - {question: 餐厅叫什么？, answer: 望江楼, turn: 6}
  - {question: 我的预算是多少？, answer: "3000", turn: 7, outdated: ["2000"]}
