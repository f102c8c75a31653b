title: 总绕回同一个话题
about: 话题总是绕回马拉松，所以窗口早已丢掉的第 1 轮，优先级记忆还留着。只说过一次的柜子密码却被淘汰了，而窗口里还有。
lanes: [buffer, "window:k=4", "priority:k=4"]
turns:
  - user: 我报名了厦门的马拉松。
    assistant: 赛道沿着海边，选得好。
  - user: 马拉松要练多久？
    assistant: 有跑步基础的话，大约十六周。
  - user: 早饭吃香蕉好不好？
    assistant: 挺好，容易消化。
  - user: 跑马拉松需要买新鞋吗？
    assistant: 来得及磨合再买。
  - user: 马拉松当天下雨怎么办？
    assistant: 戴顶帽子，别穿纯棉的衣服。
  - user: 顺便说一句，我的柜子密码是5820。
    assistant: 记下了。
  - user: 马拉松之前要休息吗？
    assistant: 最后两周逐渐减量。
  - user: 觉得紧张正常吗？
    assistant: 很正常，跑起来就好了。
  - user: 我报名的是哪个马拉松？
facts:
  - {question: 我的马拉松在哪个城市？, answer: 厦门, turn: 1}
  - {question: 我的柜子密码是多少？, answer: "5820", turn: 6}
