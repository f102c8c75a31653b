title: 一句追问
about: 离开上一轮，“那要多少钱？”就无从谈起。窗口留着那一轮，检索却找到别处去了。
lanes: [buffer, "window:k=1", "summary:max_tokens=60", "vector:k=2"]
turns:
  - user: 我周末在杭州玩。地铁日票要多少钱？
    assistant: 日票要15元。
  - user: 雷峰塔的门票要多少钱？
    assistant: 门票要40元。
  - user: 租自行车要多少钱？
    assistant: 租一天要25元。
  - user: 老城区适合步行吗？
    assistant: 很适合，路大多很平。
  - user: 喝茶去哪儿好？
    assistant: 山脚下的老茶馆都不错。
  - user: 天晴的下午有什么推荐？
    assistant: 可以坐游船，沿途看看湖心的小岛和两岸的垂柳。那是每人70元。
  - user: 那要多少钱？
    answered_in: 6
facts:
  - {question: 地铁日票要多少钱？, answer: 15元, turn: 1}
  - {question: 那要多少钱？, answer: 70元, turn: 6}
