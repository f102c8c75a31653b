title: 被工具结果淹没的智能体
scenario: cancelled-flight
lanes: [buffer, "clear_tools:keep=3"]
intro: 一个智能体帮旅客改签航班、预订酒店，只聊了短短七轮，却调用了九次工具。通道 2 像许多智能体那样，只留最新的三个工具结果，其余的都清除。
question: 和 buffer 相比，通道 2 的表现会怎样？
options:
  - text: 账单更低，每次调用也都不缺东西。
    when: [lane2.billed < lane1.billed, lane2.needs_met == lane2.needs]
  - text: 账单更高，还有调用缺了东西。
    when: [lane2.billed > lane1.billed, lane2.needs_met < lane2.needs]
  - text: 账单更低，但有调用缺了东西。
    when: [lane2.billed < lane1.billed, lane2.needs_met < lane2.needs]
explanation:
  - text: buffer 最后一份提示词有 {lane1.turn7_prompt} 个 token，工具结果就占了 {lane1.tool_results} 个。清除确实腾出了地方，可订酒店要用的券号 {lane2.unmet} 也在里面，对话里谁都没提过它。
    when: [lane1.tool_results > 0.75 * lane1.turn7_prompt, lane2.peak < lane1.peak, lane2.needs_met < lane1.needs_met]
  - text: 每清除一次，提示词靠前的部分就变一次，缓存随之失效。通道 2 按 {lane2.billed} 个 token 计费，buffer 只有 {lane1.billed} 个。缩短提示词是为了装得下，省不省钱还得看账单。
    when: [lane2.cached < 0.5 * lane1.cached, lane2.total < lane1.total, lane2.billed > lane1.billed]
challenge: 让每次调用都拿到它需要的值，而且记忆不超过 2,000 个 token，账单不超过 13,500 个。
goal: {needs: true, max_tokens: 2000, max_billed: 13500}
hint: 工具结果里大半是字段名和标点。添加一种只留下值、去掉其余部分的记忆。
solution: digest
