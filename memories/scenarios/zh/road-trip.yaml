title: 一次自驾游
about: 窗口丢了早先的预订号，检索漏了追问，组合记忆和混合记忆两样都留住了。但各站散落在整段对话里，它们都列不全。
lanes: ["window:k=2", "vector:k=2", "combined:of=window(k=2)|vector(k=2),max_tokens=120", "hybrid:max_tokens=100"]
turns:
  - user: 我租了辆车去云南玩，预订号是KX482。
    assistant: 存好它，取车的时候要用。
  - user: 我们头一晚睡在楚雄。
    assistant: 古镇要早点去，赶在旅行团前面。
  - user: 逛完古镇要多长时间？
    assistant: 大约要两个小时。
  - user: 然后去大理，借住在我姑姑家。
    assistant: 给她带点家乡的特产。
  - user: 坐船到对岸要多长时间？
    assistant: 要五十分钟。
  - user: 之后我们在沙溪露营。
    assistant: 记得带上驱蚊水。
  - user: 搭帐篷要多长时间？
    assistant: 熟练的话要一刻钟。
  - user: 我爱人还想在丽江住一晚。
    assistant: 河边的小酒馆里有不错的音乐。
  - user: 下雨天有什么好玩的？
    assistant: 可以跟着老师傅学扎染，边喝茶边做一条围巾。留出六个小时。
  - user: 那要多长时间？
    answered_in: 9
facts:
  - {question: 租车的预订号是多少？, answer: KX482, turn: 1}
  - {question: 那要多长时间？, answer: 六个小时, turn: 9}
  - {question: 能把整条路线总结一下吗？, evidence: [楚雄, 大理, 沙溪, 丽江]}
