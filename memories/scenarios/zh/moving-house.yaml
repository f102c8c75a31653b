title: 搬家
about: 用户画像把旧城市换成了新城市，检索却找回了旧的。不过画像只记用户本人，助手推荐的那本书没有记下。
lanes: [buffer, "window:k=2", "vector:k=1", "profile:max_tokens=60"]
turns:
  - user: 你好，我叫许安然。
    assistant: 你好，最近怎么样？
  - user: 我住在青岛。
    assistant: 那是个很适合居住的地方。
  - user: 我是一名护士。
    assistant: 那一定整天都闲不下来。
  - user: 推荐一本适合夜班看的小说吧。
    assistant: 试试《长安的荔枝》，不长，拿起来就放不下。
  - user: 这个月净是打包和办手续。我搬到了长沙，腰到现在还疼。
    assistant: 先歇一歇，箱子可以慢慢拆。
  - user: 桌上的胶带印怎么去掉？
    assistant: 蘸一点食用油擦。
  - user: 还真管用。
    assistant: 之后再用肥皂水擦一遍。
  - user: 好了，最后一件事也做完了。
    assistant: 该喝杯茶了。
  - user: 我住在哪里？
facts:
  - {question: 我叫什么名字？, answer: 许安然, turn: 1}
  - {question: 你推荐了哪本小说？, answer: 长安的荔枝, turn: 4}
  - {question: 我住在哪里？, answer: 长沙, turn: 5, outdated: [青岛]}
