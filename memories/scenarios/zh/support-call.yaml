title: 一通客服电话
about: 第 6 轮的一大段话把订单号挤出了 token 缓冲，窗口却还留着它。
system: 你是一家家具店的客服。
lanes: [buffer, "window:k=7", "token_buffer:max_tokens=180", "summary:max_tokens=60,preset=customer_service"]
turns:
  - user: 你好，我叫沈立群。
    assistant: 您好，请问有什么可以帮您？
  - user: 我的订单号是73041。
    assistant: 谢谢，已经查到了。
  - user: 书架送来的时候隔板裂了。
    assistant: 非常抱歉，我们一定处理好。
  - user: 我付了899元。
    assistant: 是的，这边能看到付款记录。
  - user: 需要整个寄回去吗？
    assistant: 不用，我们可以只补发配件。
  - user: 那太好了，当初搬上楼可费劲了。那天电梯正好在检修，只好请邻居帮忙走楼梯，结果到了拐角怎么也转不过去，只能在楼道里拆开箱子，把板子分批抱上去。后来才发现螺丝还留在箱子里，而箱子已经被扔到外面淋了雨。等东西全部弄进屋，大家都累得不想动了，谁也没力气再组装，干脆点了外卖，坐在地板上吃完就散了。
    assistant: 真是辛苦了，这次不用再搬下楼。
  - user: 新隔板请寄到我在苏州的公司。
    assistant: 没问题，地址已经更新。
  - user: 我的订单号是多少来着？
facts:
  - {question: 我叫什么名字？, answer: 沈立群, turn: 1}
  - {question: 我的订单号是多少？, answer: "73041", turn: 2}
  - {question: 书架有什么问题？, answer: 隔板裂了, turn: 3}
  - {question: 我付了多少钱？, answer: "899", turn: 4}
  - {question: 新隔板要寄到哪里？, answer: 苏州, turn: 7}
