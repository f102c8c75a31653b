title: 窗口的边缘
scenario: name-and-pet
lanes: [buffer, "window:k=3", "window:k=6"]
intro: 窗口只发送最近的 k 轮。林晓禾在第 1、2、3、5、8 轮各说了一个事实，对话到第 12 轮结束。
question: 通道 3 保留半段对话。到最后，五个事实它还留着几个？
options:
  - text: 一个。
    when: [lane3.held == 1]
  - text: 两三个。
    when: [lane3.held >= 2, lane3.held <= 3]
  - text: 四五个。
    when: [lane3.held >= 4]
explanation:
  - text: 通道 3 只留着预算，通道 2 一个也不剩。事实不会慢慢变淡：这一轮还一字不差，下一轮就没有了。
    when: [lane3.held == 1, lane3.fact5 == kept, lane2.held == 0]
  - text: 名字在通道 2 的下场：{lane2.why1}。在通道 3：{lane3.why1}。加宽窗口只能推迟遗忘，因为窗口只看新旧，不看轻重。
    when: [lane2.fact1 == lost, lane3.fact1 == lost]
challenge: 找一个窗口，既留住体检的日子，每次发送又不超过 190 个 token。
goal: {facts: [4], max_tokens: 190, memories: [window]}
hint: 数一数从第 5 轮到第 12 轮一共几轮，两头都算。
solution: window:k=8
