title: 要紧的词
about: 窗口丢了过敏的事，两张词表都留住了。但关键词漏掉了换了说法的海鲜，加权则留下写错的生日，丢了更正。
lanes: [buffer, "window:k=3", "keyword:words=过敏|生日", "weighted:k=3,weights=过敏*9|生日*7"]
turns:
  - user: 帮我想想聚会的菜单。我对芝麻过敏。
    assistant: 那每道菜都不放它。
  - user: 是给我过生日，在5月12日。
    assistant: 那个季节很适合在户外吃饭。
  - user: 抱歉打错了，应该是5月21日。
    assistant: 没问题。
  - user: 还有，我弟弟一吃海鲜就起疹子。
    assistant: 那也从菜单里去掉。
  - user: 有什么菜可以提前一天做？
    assistant: 卤牛肉放一晚更入味。
  - user: 给孩子们准备点什么？
    assistant: 让他们自己动手包饺子。
  - user: 肯定会弄得一团糟，不过挺好玩。
    assistant: 先铺一张一次性桌布。
  - user: 我对什么过敏来着？
facts:
  - {question: 我对什么过敏？, answer: 芝麻, turn: 1}
  - {question: 我的生日是哪天？, answer: 5月21日, turn: 3, outdated: [5月12日]}
  - {question: 我弟弟吃什么会起疹子？, answer: 海鲜, turn: 4}
