title: 设计你自己的记忆
scenario:
  title: 筹备一次秋游
  turns:
    - user: 你好，我叫方雨桐，正在筹备班里的秋游。
      assistant: 很乐意帮忙。打算带孩子们去哪儿？
    - user: 去科技馆，预约号是QM731。
      assistant: 到团队入口时要出示。
    - user: 大巴周二出发。
      assistant: 那天人应该不多。
    - user: 哦不对，改成周五。
      assistant: 没问题。
    - user: 科技馆的门票要多少钱？
      assistant: 每个孩子要20元。
    - user: 有个男生对核桃过敏。
      assistant: 请家长们检查一下带的午饭。
    - user: 请讲解员要多少钱？
      assistant: 全班一共要150元。
    - user: 存包要多少钱？
      assistant: 一个柜子要5元。
    - user: 怎么才能不让孩子走散？
      assistant: 两人一组，每过一道门就点一次人数。
    - user: 到了下午他们肯定坐不住。
      assistant: 先让他们去公园里跑一跑。
    - user: 最后再安排个什么活动好？
      assistant: 可以去天文馆看球幕电影，讲的是木星和它的卫星。那是每人35元。
    - user: 那要多少钱？
      answered_in: 11
  facts:
    - {question: 我叫什么名字？, answer: 方雨桐, turn: 1}
    - {question: 预约号是多少？, answer: QM731, turn: 2}
    - {question: 大巴哪天出发？, answer: 周五, turn: 4, outdated: [周二]}
    - {question: 那个男生对什么过敏？, answer: 核桃, turn: 6}
    - {question: 那要多少钱？, answer: 35元, turn: 11}
lanes: [buffer, "token_buffer:max_tokens=120", "summary_buffer:max_tokens=120", "vector:k=3,max_tokens=120"]
intro: 这段对话里什么陷阱都有：早早说过的事实、一次改口，还有一句追问。除 buffer 之外，三种经典记忆各分到 120 个 token。
question: 这三种记忆里，哪些能留住全部五个事实？
options:
  - text: 一个也不能。
    when: [lane2.held < 5, lane3.held < 5, lane4.held < 5]
  - text: 只有摘要缓冲。
    when: [lane2.held < 5, lane3.held == 5, lane4.held < 5]
  - text: 只有检索。
    when: [lane2.held < 5, lane3.held < 5, lane4.held == 5]
explanation:
  - text: token 缓冲接得住追问却丢了名字，检索找得到名字却接不住追问。好的记忆既要留一点眼前，也要有办法找回过去。
    when: [lane2.fact5 == kept, lane2.fact1 == lost, lane4.fact1 == retrieved, lane4.fact5 == lost]
  - text: 摘要缓冲两样都有，但代价不小。算上重写用掉的 {lane3.upkeep} 个 token，它总共用了 {lane3.total} 个，比全部重发的 {lane1.total} 个还多。
    when: [lane3.held == 5, lane3.total > lane1.total, lane3.upkeep > 0]
challenge: 用不超过 120 个 token 的记忆留住全部五个事实，而且总共最多用 1,400 个 token。
goal: {max_tokens: 120, max_total: 1400}
hint: 留下最近一轮，其余空间留给问题需要的内容。试试“自由组合”或“搜索 + 近期”。
solution: hybrid:max_tokens=110
