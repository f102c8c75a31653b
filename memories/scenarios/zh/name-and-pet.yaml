title: 名字和宠物
about: 名字只在开头说过一次。看看到最后哪些通道还记得。
lanes: [buffer, "window:k=3", "summary_buffer:max_tokens=100", "vector:k=2"]
turns:
  - user: 你好！我叫林晓禾。
    assistant: 你好，很高兴认识你。想聊点什么？
  - user: 我刚领养的猫叫汤圆。
    assistant: 恭喜！它适应得怎么样？
  - user: 它总是躲在洗衣机后面。
    assistant: 这很正常，等它自己愿意出来就好。
  - user: 夜里要不要给它留一盏灯？
    assistant: 不用，光线很暗它也看得清。
  - user: 体检约在了周五。
    assistant: 好的。先把航空箱摆出来，让它熟悉熟悉。
  - user: 它为什么老是踩毯子？
    assistant: 那是小时候留下的习惯，说明它很放松。
  - user: 我对百合过敏，所以家里从来不摆鲜花。
    assistant: 这样正好，不少鲜花对宠物也有害。
  - user: 我的预算是每月400元，用来买粮和砂。
    assistant: 买大包装的话，应该够用。
  - user: 抓板值得买吗？
    assistant: 值得，如果你心疼沙发的话。
  - user: 哈哈，那还是挺心疼的。
    assistant: 那就把抓板放在沙发旁边。
  - user: 我的姐姐叫林晓楠，出差时她会来喂。
    assistant: 有熟人照看，它会安心很多。
  - user: 我叫什么名字？
facts:
  - {question: 我叫什么名字？, answer: 林晓禾, turn: 1}
  - {question: 我的猫叫什么？, answer: 汤圆, turn: 2}
  - {question: 它总是躲在哪里？, answer: 洗衣机, turn: 3}
  - {question: 体检约在哪天？, answer: 周五, turn: 5}
  - {question: 我的预算是多少？, answer: "400", turn: 8}
