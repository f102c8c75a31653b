# Chinese for every sentence in the Python and JavaScript, keyed by its English.
'Not there yet. To watch it forget:': 还没成功。想看它怎么遗忘，请运行：
'All good. To see it beside the others:': 全部通过。想和其他记忆对比，请运行：
it meets the goal on the scenario “{name}”: 在场景“{name}”中达成目标
not yet: 未通过
ok: 通过
'{part}: {why}': '{part}：{why}'
Set OPENAI_API_KEY, or give another endpoint with --base-url.: 请设置 OPENAI_API_KEY，或用 --base-url 指定其他接口。
This takes about {calls} call(s) to {model}.: 大约需要调用 {model} {calls} 次。
Go on? [y/N]: 继续吗？[y/N]
Stopped before any call was made.: 已停止，没有发出任何调用。
'These could not be run: {specs}': 以下设置无法运行：{specs}
The file holds {count} conversations. This is the first; --chat N picks another.: 文件里有 {count} 段对话。这是第一段，用 --chat N 可以选其他的。
Bytes in the file: 文件字节数
kept: 保留
retrieved: 检索到
summarized: 在摘要中
outdated: 已过时
lost: 已丢失
not yet said: 还没说到
Replies by {model}. Tokens counted with {tokenizer}.: 回复来自{model}。token 由 {tokenizer} 计数。
Memory: 记忆
Facts held: 记住的事实
Tokens now: 当前 token
Total tokens: token 总量
Of which upkeep: 其中维护开销
Saving: 节省
Fact: 事实
And {count} more; --json has them all.: 另有 {count} 个，用 --json 可以看到全部。
Scenarios: 场景
The model was still calling tools after {steps} steps.: 模型在 {steps} 步之后仍在调用工具。
'“{question}” is outdated: {why}': “{question}”过时了：{why}
'“{question}” is lost: {why}': “{question}”丢失了：{why}
The goal asks for fact {number}, and the scenario has {count} fact(s).: 目标要求第 {number} 个事实，但场景里只有 {count} 个。
'this challenge is for: {names}': 这个挑战只能用：{names}
it sends up to {used} tokens, and {limit} are allowed: 它最多会发送 {used} 个 token，而上限是 {limit}
it uses {used} tokens in all, and {limit} are allowed: 它总共用了 {used} 个 token，而上限是 {limit}
it has not finished playing: 它还没有播放完
it has not been said in the conversation: 对话里还没有说到它
alive only in this lane's own reply at turn {turn}: 只靠本通道自己在第 {turn} 轮的回复才留了下来
turn {turn} is picked for this question: 第 {turn} 轮是针对这个问题挑出来的
turn {turn} is sent word for word: 第 {turn} 轮被原样发送
turn {turn} is retrieved at {score}: 第 {turn} 轮被检索到，得分 {score}
only the old value “{old}” is there, and the new one is missing ({why}): 只剩下旧值“{old}”，新值不在其中（{why}）
'only {present} of {needed} passages are there; another: {why}': '{needed} 段依据里只有 {present} 段还在；另一段：{why}'
not found word for word since the rewrite at turn {turn}: 自第 {turn} 轮改写之后，找不到原话
its row left the profile at turn {turn}: 它所在的一行在第 {turn} 轮被移出画像
the profile took no row for it from turn {turn}: 画像没有从第 {turn} 轮记下这一项
dropped when the summary was rewritten at turn {turn}: 第 {turn} 轮改写摘要时被删掉了
left out of the summary when it was written at turn {turn}: 第 {turn} 轮写摘要时，它被略去了
it is in the summary: 它在摘要里
it is in the profile: 它在画像里
it is in the reference notes, and was not retrieved: 它在参考资料里，但没有被检索到
found in the reference notes at {score}: 在参考资料里找到，得分 {score}
turn {turn} does not contain the answer: 第 {turn} 轮里没有这个答案
'This memory failed: {why}': 这个记忆出错了：{why}
Pieces retrieved over the conversation: 整段对话中检索出的片段数
'{first}; {second}': '{first}；{second}'
'line {line} raised {kind}: {why}': 第 {line} 行抛出了 {kind}：{why}
a new memory has no turns, so take a slice such as `self.turns[:1]`, which can be empty: 新的记忆里还没有轮次，请改用 `self.turns[:1]` 这样可以为空的切片
end recall with `return self.keep(turns)`: 请用 `return self.keep(turns)` 结束 recall
begin save with `super().save(turn)`: 请在 save 开头调用 `super().save(turn)`
keep `self.turns[-1]`, which has its number and size, and not `turn` itself: 请保存带有编号和大小的 `self.turns[-1]`，而不是 `turn` 本身
the same turns gave another context; change state in save, never in recall: 同样的对话得到了不同的上下文；只能在 save 里改状态，不能在 recall 里改
something outlived clear; create your lists inside `clear`, not on the class: clear 之后还有残留；请在 `clear` 里创建列表，不要放在类上
recall gives a context, from the first turn on: 从第一轮起，recall 都返回上下文
it never goes over max_tokens: 从不超过 max_tokens
asking changes nothing: 提问不会改变任何东西
a new or cleared memory is empty: 新建或清空的记忆是空的
a slice is several turns, so unpack it with `*`, as in `[*first, *recent]`: 切片包含多轮，请用 `*` 展开，例如 `[*first, *recent]`
with max_tokens={limit} it sent {used}; `self.keep` trims for you: max_tokens={limit} 时它发送了 {used} 个；`self.keep` 会帮你裁剪
Number of turns: 轮数
Number of facts: 事实数
Number of lanes: 通道数
This conversation was changed somewhere else.: 这段对话已在别处被修改。
'The ZIP cannot be opened: {why}': 无法打开 ZIP：{why}
This is an Excel or Word file. Save it as CSV or plain text first.: 这是 Excel 或 Word 文件。请先另存为 CSV 或纯文本。
The ZIP holds no conversations.json, nor any other text file.: ZIP 里没有 conversations.json，也没有其他文本文件。
Files in the ZIP: ZIP 里的文件数
Bytes once unpacked: 解压后的字节数
'{place}: “{role}” is not a known role. Use user, assistant, system or tool.': '{place}：不认识角色“{role}”。请用 user、assistant、system 或 tool。'
'{place} has no role. Use user, assistant, system or tool.': '{place}没有角色。请用 user、assistant、system 或 tool。'
Read {count} turn(s) as {format}.: 已按{format}读入 {count} 轮。
Messages in a row: 连续的消息
Title: 标题
Tool calls in one turn: 一轮中的工具调用数
'There is nothing to replay: this conversation has no user message.': 没有可回放的内容：这段对话里没有用户消息。
'{what} ({count})': '{what}（{count}）'
images in replies: 回复中的图片
empty messages: 空消息
tool calls before the first user message: 第一条用户消息之前的工具调用
tool results with no call: 没有对应调用的工具结果
'Left out: {what}.': 未读入：{what}。
a ChatGPT export: ChatGPT 导出文件
messages on other branches: 其他分支上的消息
Message {number}: 第 {number} 条消息
hidden messages: 隐藏的消息
the model's thoughts: 模型的思考过程
attached files: 附件
a Claude export: Claude 导出文件
The file is nested more than {levels} levels deep.: 文件的嵌套超过了 {levels} 层。
'Line {line}: a key ends with a plain colon and a plain space.': 第 {line} 行：键的后面应是半角冒号和半角空格。
YAML directives: YAML 指令数
'Line {line}: YAML would drop the text after #. Put the whole text in quotes.': '第 {line} 行：YAML 会丢掉 # 后面的文字。请给整段文字加上引号。'
'The JSON is broken at line {line}, column {column}: {why}.': JSON 在第 {line} 行第 {column} 列有错：{why}。
The JSON holds a number that is too large to read.: JSON 里有一个大得无法读取的数字。
Line {line} holds a control character, which YAML does not allow.: 第 {line} 行有 YAML 不允许的控制字符。
'The YAML is broken at line {line}: {why}. Text with a colon in it needs quotes.': YAML 在第 {line} 行有错：{why}。带冒号的文字需要加引号。
'Line {line}: “{key}” is given twice. Is a dash missing before it?': 第 {line} 行：“{key}”出现了两次。前面是不是少了短横线？
Line {line} is indented with a tab or a special space. YAML needs plain spaces.: 第 {line} 行用制表符或特殊空格缩进。YAML 需要普通空格。
Values in the YAML: YAML 里值的个数
Characters once YAML aliases are filled in: 展开 YAML 别名后的字符数
OpenAI messages: OpenAI 消息
LangChain messages: LangChain 消息
parts that are not text: 不是文字的部分
'No conversation found. Expected “turns” or “messages”, and found: {keys}.': 没有找到对话。应当有“turns”或“messages”，实际找到：{keys}。
This is not a text file. If it holds text, save it as UTF-8.: 这不是文本文件。如果里面是文字，请存为 UTF-8。
'There is no chat {number}: the file holds {count} conversation(s).': 没有第 {number} 段对话：文件里共有 {count} 段。
The file is empty.: 文件是空的。
This is HTML, XML or RTF. From an export, choose conversations.json or the ZIP.: 这是 HTML、XML 或 RTF。请从导出内容里选 conversations.json 或整个 ZIP。
Lines in the file: 文件行数
Conversations in the file: 文件里的对话数
The file: 文件
none: 无
a scenario file: 场景文件
Turn {number}: 第 {number} 轮
The only toolkit is “weather”.: 目前只有“weather”这一套工具。
This was written by a newer Memory Playground. Upgrade to open it.: 这是更新版本的 Memory Playground 写的。请升级后再打开。
'{place} has no “user” message.': '{place}没有“user”消息。'
'{place} needs a question, and an answer or evidence.': '{place}需要一个问题，以及答案或依据。'
the unknown key “{key}”: 未知的键“{key}”
Fact {number}: 第 {number} 个事实
'{place}: there is no key “{key}”. Did you mean “{meant}”?': '{place}：没有“{key}”这个键。是不是想写“{meant}”？'
'{place}, turn': '{place}的轮次'
This table has the columns {found}. It needs “role” and “content”, or “user” and “assistant”.: 这个表格的列是 {found}。它需要“role”和“content”，或者“user”和“assistant”。
Line {number}: 第 {number} 行
'Line {line}: a quote is out of place ({why}).': 第 {line} 行：引号的位置不对（{why}）。
a table: 表格
lines above the conversation: 对话上方的行
the column “{name}”: “{name}”列
'{place} has more cells than the header. Put text that contains “{separator}” in quotes.': '{place}的单元格比表头多。含有“{separator}”的文字请加引号。'
'Line {line}: “{name}” is a third speaker. A conversation has two sides.': 第 {line} 行：“{name}”是第三个说话人。对话只能有两方。
a transcript: 对话记录
plain lines, one user message each: 纯文本（每行一条用户消息）
The messages form a loop at “{id}”.: 消息在“{id}”处形成了循环。
'{place}: expected a number from {least} to {most}, and found “{value}”.': '{place}：应当是 {least} 到 {most} 之间的数字，实际是“{value}”。'
'{place}: expected text, and found a list or mapping. Put it in quotes.': '{place}：应当是文字，实际是列表或映射。请加上引号。'
'{place}, characters': '{place}的字符数'
'{place}: expected a list.': '{place}：应当是列表。'
'{place}: expected keys and values.': '{place}：应当是键和值。'
'{place}: “{value}” is not a date. Write it as 2026-03-01T10:00.': '{place}：“{value}”不是日期。请写成 2026-03-01T10:00。'
'{place}: in “{value}” the day and month could be either way round. Write dates as 2026-03-01.': '{place}：“{value}”里分不清哪个是日、哪个是月。请把日期写成 2026-03-01。'
'Set output_key to the key that holds the reply: {keys}.': 请把 output_key 设为存放回复的键：{keys}。
'Set input_key to the key that holds the message: {keys}.': 请把 input_key 设为存放消息的键：{keys}。
'Say whose memory to use: put session_id in the config''s “configurable”.': 请说明用谁的记忆：在 config 的“configurable”里给出 session_id。
Give {options} to the memory itself, or name the memory by a spec.: 请把 {options} 直接传给记忆对象，或者用规格字符串指定记忆。
The message: 消息
Summary: 摘要
'{what}: {amount} is over the limit of {limit}.': '{what}：{amount} 超过了上限 {limit}。'
'The {what} {name} could not be loaded: {why}': 无法加载{what} {name}：{why}
tokenizer: 分词器
embedder: 嵌入模型
The reply broke off before its end.: 回复还没结束就中断了。
The endpoint's address must start with http:// or https://.: 接口地址必须以 http:// 或 https:// 开头。
The key has characters that no key has. Copy it again.: 密钥里有不该出现的字符，请重新复制。
The endpoint refused the key. Check it in the model settings.: 接口拒绝了这个密钥。请在模型设置里检查。
The endpoint has no model {name} at that address.: 这个地址上没有模型 {name}。
'The endpoint says: too many requests, or no credit left (429).': 接口提示：请求太多，或额度已用完（429）。
The prompt is longer than the model's context window.: 提示词超过了模型的上下文窗口。
The endpoint did not answer in {seconds} s.: 接口在 {seconds} 秒内没有回应。
'The endpoint failed: {why}': 接口出错：{why}
The endpoint could not be reached. Check its address.: 连不上接口，请检查地址。
'The summarizer failed: {why}': 摘要器出错：{why}
The model returned no text. If it thinks first, allow a longer reply.: 模型没有返回文字。如果它会先思考，请调大回复长度。
'{path} is not a Python file.': '{path} 不是 Python 文件。'
'{path} has no subclass of Memory with a `name`.': '{path} 里没有带 `name` 的 Memory 子类。'
'{path} could not be loaded: {why}': 无法加载 {path}：{why}
'There is no file or bundled scenario named “{name}”. The scenarios: {known}.': 没有名为“{name}”的文件或内置场景。现有场景：{known}。
'{path}, {place}: {why}': '{path}，{place}：{why}'
Write a condition like “lane2.held < 3”, not “{text}”.: 条件应写成“lane2.held < 3”这样，而不是“{text}”。
'{path}: {why}': '{path}：{why}'
A lesson needs at least one turn.: 一节课至少要有一轮对话。
'A lane of this lesson failed: {why}': 这节课的一个通道出错了：{why}
There is no measure named “{name}”.: 没有名为“{name}”的指标。
'A lesson is a list of keys, such as “title: The window”.': '课程文件由一组键组成，例如“title: 窗口”。'
This key is missing.: 缺少这个键。
There is no such key.: 没有这个键。
Write a list here, such as [first, second].: 这里请写列表，例如 [第一项, 第二项]。
Write a whole number here.: 这里请写整数。
This list needs more items.: 这个列表的项数不够。
'“{word}” is not a state. The states: {known}.': “{word}”不是一种状态。状态有：{known}。
A store's URL starts with sqlite:///, file://, redis:// or mongodb://.: 存储的 URL 应以 sqlite:///、file://、redis:// 或 mongodb:// 开头。
MEMORIES_TTL is a time such as 90m, 12h or 7d, not “{text}”.: MEMORIES_TTL 应是 90m、12h 或 7d 这样的时长，而不是“{text}”。
'This store needs its client: pip install {package}': 这种存储需要安装客户端：pip install {package}
The store's URL is not valid ({why}).: 存储的 URL 无效（{why}）。
The store is not available ({why}).: 存储暂时不可用（{why}）。
A saved conversation is damaged.: 一段已保存的对话损坏了。
turn {turn} is not among the turns that this memory sends: 第 {turn} 轮不在这个记忆发送的范围内
turn {turn} alone takes {tokens} tokens, more than the limit of {limit}: 光是第 {turn} 轮就有 {tokens} 个 token，超过了上限 {limit}
In {name}, {key} must be {wanted}, not {value}.: '{name} 的 {key} 必须是{wanted}，而不是 {value}。'
'{name} has no setting {key}. Its settings: {known}.': '{name} 没有 {key} 这项设置。它的设置有：{known}。'
at least {bound}: 不小于 {bound} 的数
at most {bound}: 不大于 {bound} 的数
a whole number: 整数
a number: 数字
true or false: true 或 false
a list: 列表
There is already a memory named {name}.: 已经有名为 {name} 的记忆了。
text: 文字
Combine from 1 to {most} memories, none of them combined.: 可以组合 1 到 {most} 个记忆，其中不能再有 combined。
it has turn {turn}, but the shared budget ran out: 它有第 {turn} 轮，但共用的预算不够了
'expired: turn {turn} is {age} days old, and the limit is {days}': 已过期：第 {turn} 轮是 {age} 天前的，而期限是 {days} 天
there is no question to search with: 没有可供检索的问题
'turn {turn} has none of the words: {words}': 第 {turn} 轮不含这些词：{words}
newer turns with a keyword fill the {limit} tokens: 更新的、含关键词的轮次占满了 {limit} 个 token
this lane has no memory: 这个通道没有记忆
turns of higher priority fill the {limit} tokens: 优先级更高的轮次占满了 {limit} 个 token
evicted at turn {turn} with the lowest priority, {priority}: 在第 {turn} 轮因优先级最低（{priority}）被淘汰
'There is no memory named “{name}”. Choose from: {known}.': 没有名为“{name}”的记忆。可选：{known}。
Characters in a memory spec: 记忆规格的字符数
'A bracket is not closed in: {text}': 括号没有闭合：{text}
'A quote is not closed in: {text}': 引号没有闭合：{text}
'Write each setting as key=value, and quote a value with punctuation: {text}': 每项设置请写成 key=value，带标点的值要加引号：{text}
The setting {key} is given twice.: 设置 {key} 写了两次。
'Write a backslash twice inside quotes: {text}': 引号里的反斜杠请写两次：{text}
turn {turn} was folded into the summary: 第 {turn} 轮已并入摘要
the summarizer failed, and turn {turn} is waiting for it: 摘要器出错了，第 {turn} 轮还在等它
pushed out of the {limit}-token limit at turn {turn}: 在第 {turn} 轮被挤出了 {limit} 个 token 的上限
ranked {rank}{th} at {score}: 排第 {rank} 名，得分 {score}
'{standing}; no room in {limit} tokens': '{standing}；{limit} 个 token 里放不下'
'{standing}; the top {k} are sent': '{standing}；只发送前 {k} 名'
'Write a weight as word*number, such as name*10, not: {text}': 权重请写成“词*数字”，例如 名字*10，而不是：{text}
left the {k}-turn window at turn {turn}: 在第 {turn} 轮滑出了 {k} 轮的窗口
A fact needs a question and an answer.: 一个事实需要问题和答案。
“{answer}” is not in {where}. Use the words as they were said.: '{where}里没有“{answer}”。请使用原话。'
Type a question first.: 请先输入问题。
Turns in a sweep: 扫描的轮数
the conversation: 对话
turn {turn}: 第 {turn} 轮
The lanes have not finished. Export the results when they have.: 通道还没有跑完，请跑完后再导出结果。
Tokens in the export: 导出内容的 token 数
Keep at least one lane.: 至少要保留一个通道。
The conversation has changed. Start the lesson again to try its challenge.: 对话已经改动过。请重新开始这节课再做挑战。
There is no such lesson.: 没有这节课。
Name the model to use.: 请填写要用的模型。
Choose one of the listed endpoints.: 请从列出的接口中选择。
Characters in a message: 一条消息的字符数
That is no longer there.: 这一项已经不在了。
That conversation is no longer saved.: 这段对话已不在保存列表里。
Type a message first.: 请先输入消息。
Characters in the notes: 参考资料的字符数
({days} day(s) later) Hello again.: （{days} 天后）又见面了。
Welcome back.: 欢迎回来。
Something went wrong ({kind}). Nothing was lost.: 出了点问题（{kind}）。内容没有丢失。
The value for {name} is not allowed.: '{name} 的取值不被允许。'
There is no such action.: 没有这个操作。
That was too much at once. Wait a few seconds.: 操作太频繁了，请等几秒。
The playground is full. Try again in a minute.: 现在人满了，请过一分钟再试。
Another tab changed this conversation. It is up to date now; try again.: 另一个标签页改动了这段对话。现已同步，请再试一次。
'{name} must be a whole number, not “{text}”.': '{name} 必须是整数，而不是“{text}”。'
Characters in the conversation: 对话的字符数
'MEMORIES_ENDPOINTS takes addresses and these names: {known}. It has “{name}”.': MEMORIES_ENDPOINTS 只接受地址和这些名称：{known}。其中却有“{name}”。
Today's allowance on the host's model is used up.: 站点模型今天的总额度已用完。
You have used your allowance on the host's model for today.: 你今天在站点模型上的额度已用完。
The link is not valid.: 链接无效。
'{path} has other files in it. Choose an empty folder.': '{path} 里有其他文件，请选一个空文件夹。'
'A lane failed: {why}': 有一个通道出错了：{why}
Lessons: 课程
Saved conversations: 已保存的对话
Turn: 轮次
'context limit: {limit}': 上下文上限：{limit}
overflows at turn {turn}: 第 {turn} 轮起溢出
What it costs: 花费多少
Message: 消息
Undo: 撤销
Send: 发送
Add small talk: 加几句闲聊
New chat: 新对话
A memory keeps and finds an image by its description. The address is only a label, and is never fetched.: 记忆靠描述来保存和查找图片。地址只是个标签，绝不会被访问。
Description: 描述
File name or address (optional): 文件名或地址（可选）
Send an image: 发送图片
Moves the conversation's clock on. The expiring memory forgets by it.: 把对话的时钟往后拨。expiring 记忆按这个时钟遗忘。
Days: 天数
Jump ahead in time: 快进时间
Jump: 快进
The server cannot be reached. What you typed is still here.: 连不上服务器。你输入的内容还在。
Cancel: 取消
Close: 关闭
Save: 保存
Copy: 复制
Question: 问题
Answer, as it was said (other spellings on further lines): 答案（用原话；其他写法另起一行）
'Without an answer, these passages must all be present:': 不填答案时，以下几段必须全都在：
The turn where it was said (optional): 在哪一轮说的（可选）
Values that it replaced (optional): 被它取代的旧值（可选）
Track a fact: 追踪一个事实
Remove: 移除
Track this phrase: 追踪这段话
Word: 词
Weight: 权重
Add a word: 添加一个词
Add a part: 添加一个部分
General: 通用
Technical meeting: 技术会议
Customer service: 客服
Medical: 医疗
Legal: 法律
(one to a line): （每行一个）
? 'User: My name is Sam.

  Assistant: Hello!'
: '用户：我叫小雨。

  助手：你好！'
ChatGPT and Claude exports (ZIP too), Claude Code and Codex sessions, OpenAI, Anthropic, Gemini, LangChain and ShareGPT messages, CSV, transcripts and scenario files.: 支持 ChatGPT 和 Claude 的导出文件（含 ZIP），Claude Code 和 Codex 的会话，OpenAI、Anthropic、Gemini、LangChain、ShareGPT 消息，CSV，对话记录和场景文件。
Choose a file: 选择文件
Or paste it: 或者直接粘贴
Import a conversation: 导入对话
Import: 导入
Untitled: 未命名
Choose a conversation: 选择一段对话
Report: 报告
One HTML file with the timeline, map and charts. It works offline.: 一个 HTML 文件，含时间轴、遗忘地图和图表，离线也能用。
Scenario file: 场景文件
The conversation with its facts and lanes. It imports as the same comparison.: 对话连同事实和通道。再导入会得到同样的对比。
Results as JSON: 结果（JSON）
Every lane at every turn, and each fact with its prompt.: 每个通道每一轮的数据，以及每个事实和它的提示词。
Results as CSV: 结果（CSV）
The same figures, for a spreadsheet.: 同样的数据，适合电子表格。
Export: 导出
Turn {turn}: 第 {turn} 轮
Reference notes: 参考资料
Nothing is held.: 什么也没有记。
Exact prompt: 完整提示词
More: 详情
Paused at turn {turn}.: 暂停在第 {turn} 轮。
Waiting for the embedder…: 正在等待嵌入模型…
Working…: 处理中…
Playing turn {turn} of {count}…: 正在播放第 {turn} 轮，共 {count} 轮…
How it works: 工作方式
Good: 长处
Bad: 短处
Use it for: 适用于
Lesson: 课程
'Predict:': 猜一猜：
Skip to the end: 跳到结尾
'You said: {answer}': 你的预测：{answer}
Watch the lanes.: 请看各个通道。
'You were right: {answer}': 猜对了：{answer}
'Not this time. What happened: {answer}': 这次没猜中。实际情况：{answer}
'Challenge:': 挑战：
Challenges need the live playground, where lanes can be changed.: 挑战需要在可以调整通道的在线版里完成。
'Solved, with {spec}: {tokens} tokens in all.': 挑战成功，用的是 {spec}，共 {tokens} 个 token。
Next lesson: 下一课
Not yet.: 还没成功。
Hint: 提示
Check my lanes: 检查我的通道
Edit: 编辑
Tokens counted with {tokenizer}.: token 由 {tokenizer} 计数。
This conversation is long, so the map samples one turn in {stride}.: 这段对话较长，地图每 {stride} 轮取样一次。
Click a cell to see why.: 点一个格子，看看原因。
The forgetting map: 遗忘地图
(suggested): （自动建议）
Map of {spec}. The arrow keys choose a cell.: '{spec} 的地图。用方向键选择格子。'
“{question}” in {spec}, after turn {turn}: “{question}”，{spec}，第 {turn} 轮之后
Go to turn {turn}: 跳到第 {turn} 轮
Quiz all lanes on it: 用它考考所有通道
'The host''s model: {name}': 站点提供的模型：{name}
Another OpenAI-compatible endpoint: 其他兼容 OpenAI 的接口
unchanged: 保持不变
the model's own: 模型默认值
The host has listed no endpoints.: 站点没有列出可用的接口。
Address: 地址
Model name: 模型名称
API key: API 密钥
The key stays in the server's memory for this visit. It is never saved, logged or exported.: 密钥只在本次访问期间留在服务器内存里，不会被保存、记入日志或导出。
Temperature: 温度
Reply length, in tokens: 回复长度（token）
System prompt: 系统提示词
Model: 模型
Who replies and summarizes: 由谁来回复和写摘要
Apply: 应用
Reference notes, which the searching lanes look through beside the conversation: 参考资料（会检索的通道会连同对话一起查找）
Add a text file to the notes: 把一个文本文件加入参考资料
Give the assistant a weather tool (sample data): 给助手一个天气工具（示例数据）
Mask phone, card and ID numbers and e-mail addresses: 遮盖电话、银行卡、身份证号和电子邮箱
Settings: 设置
Dismiss: 知道了
Use the built-in models: 改用内置模型
Loading the embedder.: 正在加载嵌入模型。
'Downloading the embedder: {percent}%.': 正在下载嵌入模型：{percent}%。
The server cannot be reached. Trying again…: 连不上服务器，正在重试…
'Not saving: the store cannot be reached. Carry on; it catches up when the store is back.': 暂未保存：连不上存储。可以继续使用，恢复后会自动补存。
Another tab changed this conversation at the same moment, so this version is saved as a copy.: 另一个标签页同时改动了这段对话，所以这个版本另存为了副本。
Retry: 重试
The other lanes already work.: 其他通道已经可以用了。
This replay takes about {calls} calls to {model}.: 这次回放大约要调用 {model} {calls} 次。
Run it: 开始
Stopped. What was paid for is kept.: 已停止。付过费的结果都保留着。
Continue: 继续
Stop: 停止
'{model} is not connected. Its saved answers are shown, and the built-in models do the rest.': 尚未连接 {model}。显示的是它保存下来的回答，其余由内置模型完成。
Connect: 连接
'{prompt} tokens, {memory} of them from memory.': 共 {prompt} 个 token，其中 {memory} 个来自记忆。
Sent at turn {turn} by {spec}: '{spec} 在第 {turn} 轮发送的内容'
A tracked question, or any other: 已追踪的问题，或任何其他问题
Right answer (optional): 正确答案（可选）
Quiz all lanes: 考考所有通道
The question is asked on the side, so no memory changes.: 问题是在一旁问的，不会改变任何记忆。
Ask after turn {turn}: 在第 {turn} 轮之后提问
remembered: 记得
had it, but missed it: 记忆里有，但没答对
guessed right without it: 记忆里没有，碰巧猜对
forgot: 忘了
This lane has not got that far.: 这个通道还没有跑到这一轮。
“{question}”, after turn {turn}: “{question}”，第 {turn} 轮之后
Answer: 回答
Outcome: 结果
In the prompt: 提示词里的情况
Tokens: token 数
Your conversations are saved on this server until you delete them. Only this browser can open them.: 你的对话会保存在这台服务器上，直到你删除为止。只有这个浏览器能打开它们。
'{count} day(s)': '{count} 天'
'{count} minute(s)': '{count} 分钟'
Your conversations are kept on this server for at most {time} after their last change. Only this browser can open them.: 你的对话在最后一次改动后，最多在这台服务器上保留 {time}。只有这个浏览器能打开它们。
Rename: 重命名
Delete: 删除
'{count} turn(s)': '{count} 轮'
Nothing yet. Whatever you type or import is saved as you go.: 还没有内容。你输入或导入的对话都会随时保存。
Price per million tokens in: 每百万输入 token 的价格
Price per million tokens out: 每百万输出 token 的价格
Saving against the buffer: 比 buffer 节省
Model calls: 模型调用
Tool calls: 工具调用
Median latency: 延迟中位数
p99 latency: p99 延迟
Cost: 费用
Scores of the lanes: 各通道的成绩
With the built-in models, upkeep and calls are what a model would have handled.: 使用内置模型时，维护开销和调用次数按真实模型需要处理的量计算。
Over the whole conversation.: 统计的是整段对话。
Scoreboard: 记分板
Runs every strategy at a range of sizes on this conversation, with the built-in models, so it costs nothing.: 在这段对话上，用不同大小把每种策略都跑一遍。用的是内置模型，不花钱。
Which memory should I use?: 我该用哪种记忆？
Find out: 试试看
Tried {done} of {count} settings…: 已试 {done} 种设置，共 {count} 种…
Click a point to open it as a lane.: 点一个点，把它作为通道打开。
Space plays; the arrow keys step: 空格键播放，方向键逐轮查看
Pause: 暂停
Turn {turn} of {count}: 第 {turn} 轮，共 {count} 轮
Tell it your name, add some small talk, then ask “What's my name?”: 告诉它你的名字，加几句闲聊，再问“我叫什么？”
User: 用户
'Model: {name}': 模型：{name}
Personal data is masked.: 个人信息已遮盖。
Menu: 菜单
Light or dark: 浅色或深色
Recorded reply (leave it empty, and each lane answers): 已记录的回复（留空则由各通道作答）
Delete this turn: 删除这一轮
The whole conversation: 完整对话
Edit turn {turn}: 编辑第 {turn} 轮
Earlier turns: 更早的轮次
Later turns: 之后的轮次
'{spec} in your own code': 在你的代码里使用 {spec}
Copy as Python: 复制为 Python
One max_tokens for every lane. The buffer has no limit, and stays as the yardstick.: 所有通道使用同一个 max_tokens。buffer 没有上限，留作参照。
Context limit: 上下文上限
Sends only the new message.: 只发送新消息。
Forgets everything at once.: 转眼就全忘了。
One-off tasks such as translating or classifying.: 翻译、分类这类一次性任务。
a chain with no memory: 不带记忆的链
Sends the whole conversation every time.: 每次都发送整段对话。
Sends the newest turns that fit a token limit.: 发送 token 上限内放得下的最新几轮。
Tight context limits, or messages of uneven length.: 上下文很紧，或消息长短悬殊时。
Most tokens that the memory may add: 记忆最多可以加入的 token 数
Sends only the last k turns.: 只发送最近的 k 轮。
Chats where only the recent turns matter.: 只有最近几轮要紧的对话。
Recent turns to keep: 保留最近多少轮
Sends a running summary, rewritten as turns arrive.: 发送一份随对话不断改写的摘要。
Stays small however long the chat runs.: 对话再长也不会变大。
Loses wording and detail, and each rewrite is a model call.: 会丢掉措辞和细节，每次改写都要调用模型。
Long conversations where the gist is enough.: 知道大意就够的长对话。
Summarize once in this many turns: 每隔多少轮写一次摘要
Stay a plain buffer for this many turns: 前多少轮先原样保留
What the summary should keep: 摘要应当保留什么
Your own instructions to the summarizer, in place of the preset: 你自己给摘要器的指令，代替预设
Keeps recent turns and summarizes the overflow.: 保留最近几轮，把溢出的部分写成摘要。
Exact about the present, with the gist of the past.: 眼前的一字不差，过去的留下大意。
Old details compete for the summary's room.: 旧细节要争夺摘要里的位置。
A sound default for long chats under a fixed budget.: 预算固定的长对话，稳妥的默认选择。
Sends a summary of everything plus the last k turns.: 发送全部对话的摘要，外加最近的 k 轮。
The summary is always up to date, and follow-ups work.: 摘要总是最新的，追问也接得上。
A model call every turn, and recent facts are sent twice.: 每轮都要调用模型，最近的事实会发送两遍。
When the summary is also shown or stored elsewhere.: 摘要还要在别处展示或保存时。
CombinedMemory of ConversationSummaryMemory and ConversationBufferWindowMemory: 由 ConversationSummaryMemory 和 ConversationBufferWindowMemory 组成的 CombinedMemory
Most tokens for the summary: 摘要最多占多少 token
Sends the k turns nearest in meaning to the message.: 发送与消息语义最接近的 k 轮。
Misses follow-ups, and can fetch an outdated value.: 接不上追问，还可能找回过时的值。
Long histories, with questions that name their subject.: 历史很长，且提问会点明主题时。
Turns to retrieve: 检索多少轮
Keeps only the turns that contain one of the words.: 只保留含有指定词的轮次。
Cheap and predictable, with no model.: 便宜、可预期，不需要模型。
Misses the same thing said in other words.: 换个说法就漏掉了。
When you know in advance what matters.: 事先知道什么重要时。
Words that make a turn worth keeping: 含有哪些词的轮次值得保留
Weighs each turn by its keywords and sends the k heaviest.: 按关键词给每轮加权，发送最重的 k 轮。
Important turns outlast any amount of small talk.: 闲聊再多，重要的轮次也还在。
A heavy old turn beats the light one that corrects it.: 权重高的旧话会压过纠正它的那句轻的。
When some subjects always matter more than others.: 某些话题始终更重要时。
Turns to send: 发送多少轮
Keywords and their weights: 关键词及其权重
Holds k turns, and evicts the one that is drawn on least.: 保留 k 轮，淘汰最少被用到的那一轮。
Keeps what the conversation keeps coming back to.: 留得住对话反复提起的内容。
A fact said once is evicted before it is ever needed.: 只说过一次的事实，还没用上就被淘汰了。
Conversations that circle a few subjects.: 围绕少数话题打转的对话。
Turns to hold: 保留多少轮
Forgets each turn when it is a given number of days old.: 每一轮到了指定天数就被遗忘。
Stale plans go away by themselves.: 过时的安排会自动消失。
A name expires as soon as a lunch order does.: 名字和午饭订单过期得一样快。
Days until a turn expires: 多少天后过期
Summarize what expires instead of dropping it: 把过期内容写成摘要，而不是丢弃
Keeps a table of facts about the user, and replaces values that change.: 维护一张关于用户的事实表，值变了就替换。
Tiny, and holds the current value.: 非常小，记的是最新的值。
Knows nothing else, not even the previous turn.: 除此之外一无所知，连上一轮也不知道。
Personal assistants, beside a window.: 个人助手，配合窗口使用。
Joins other memories under one budget, sending nothing twice.: 把几种记忆合在一个预算里，内容不重复发送。
One part covers what another misses.: 一部分漏掉的，另一部分补上。
The first parts can use up the budget of the last.: 靠前的部分可能用光靠后部分的预算。
A window for follow-ups, with a search or a profile for the past.: 用窗口接追问，用检索或画像记过去。
The parts, in order of their claim on the budget: 各个部分，按使用预算的先后排列
Keeps the latest turn, and fills the rest with the messages that the question needs.: 保留最新一轮，其余空间放入问题需要的消息。
The most recall per token, with no model calls.: 每个 token 换来的召回最多，且不调用模型。
Sends fragments, so it is poor at “sum up everything”.: 发送的是片段，不擅长“总结全部内容”。
'The prompt has no slot named {key}. Add one, or set history_key to one of: {keys}.': 提示词里没有名为 {key} 的位置。请添加一个，或把 history_key 设为其中之一：{keys}。
the place of later system messages, which join the system prompt: 中途出现的系统消息的位置（内容已并入系统提示词）
'Check the fact “{question}”: turn {turn} does not contain its answer.': 请检查事实“{question}”：第 {turn} 轮里没有它的答案。
'Left out: {count} fact(s) with a masked answer.': 未读入：{count} 个答案被遮盖的事实。
'{share} done': 已完成 {share}
the built-in finder and summarizer: 内置的查找器和摘要器
Needs met: 满足的需求
'What {memory} lacked:': '{memory} 缺了这些：'
'{why}; turn {turn} has “{value}” too, but does not say the same': '{why}；第 {turn} 轮也有“{value}”，但说的不是同一件事'
it is said in this turn: 这一轮刚说到
'{who} at turn {turn} needed {text} from {source}: {why}': 第 {turn} 轮的{who}需要{source}的 {text}：{why}
The reply: 回复
The question: 问题
the reference notes: 参考资料
it is in the system prompt: 它在系统提示词里
holds {held} of {facts} fact(s): 记住 {facts} 个事实中的 {held} 个
meets {met} of {needs} need(s): 满足 {needs} 个需求中的 {met} 个
'{first} and {second}': '{first}且{second}'
'The cheapest that {does}: {memory}': 能{does}，又最省的是：{memory}
'Too little to go on: no facts, and {count} need(s). Track a fact, or try a longer conversation.': 依据太少：没有事实，只有 {count} 个需求。请追踪一个事实，或换一段更长的对话。
You said that turn {turn} answers this.: 你指出答案在第 {turn} 轮。
Use a real model: 使用真正的模型
With no model, lanes can only quote the conversation.: 没有模型时，各通道只能引用对话里的话。
It was said earlier: 之前说过
A finder, not a model, looked up the answer once. Each lane is checked for it below.: 答案由查找器（不是模型）统一找出，下面逐个检查各通道是否还留着。
Was that a question?: 这是在提问？
Search the turns: 搜索轮次
Leave it to the finder: 交给查找器
Which turn answers it?: 答案在哪一轮？
Show {count} more row(s): 再显示 {count} 行
What you tell it appears here, row by row.: 你告诉它的事会一行一行出现在这里。
A question is judged on the prompt that the lane would build for it after that turn.: 问题按该通道在那一轮之后会为它构造的提示词来判定。
Words in quotes are judged on the prompt really sent at that turn, and a ring marks where they were needed.: 引号里的话按那一轮实际发送的提示词来判定，圆圈标出用到它的时刻。
needed here: 此处用到
not in turn {turn}: 不在第 {turn} 轮
“{question}” in what {spec} sent at turn {turn}: '{spec} 在第 {turn} 轮发送的内容中的“{question}”'
Built-in finder and summarizer (no key): 内置查找器和摘要器（无需密钥）
? The finder looks up the answer in the conversation, and each lane quotes it if its prompt holds it. The summarizer picks whole sentences. Neither is a language model.
: 查找器在对话里找答案，通道的提示词里有它就引用；摘要器只会挑选整句。它们都不是语言模型。
has it; the finder is unsure: 留着，但查找器拿不准
And {count} more, in the JSON export.: 还有 {count} 项，见导出的 JSON。
'{spec} lacked {count} thing(s) when needed': '{spec} 有 {count} 项内容在用到时缺失'
A need is something said earlier that a tool call, a reply or a question really took.: 需求是指先前说过、后来被工具调用、回复或提问实际用到的内容。
Picked without a model: 未用模型，直接摘取
That is for this conversation alone. Another may need more, so leave a margin.: 这个结论只针对这段对话。别的对话可能需要更多，请留出余量。
The built-in summarizer only favours sentences with the words of its instructions. To have them obeyed, connect a model.: 内置摘要器只会优先挑选含有指令中词语的句子。想让指令真正被执行，请连接模型。
Adds nothing to the prompt.: 不往提示词里加任何东西。
Assistants that are used for weeks. It only stops sending a turn; a store still keeps it.: 要连续用上几周的助手。它只是不再发送过期的轮次，存储里仍然保留。
Stopped.: 已停止。
'{place}: “state” is not a JSON object.': '{place}：“state”不是 JSON 对象。'
'The model saw less than this lane sent: its server cut the prompt to fit its context window.': 模型看到的比这个通道发送的少：服务器为了放进上下文窗口而截短了提示词。
The reply was cut off at the length limit.: 回复到了长度上限，被截断了。
The summary was cut off at the length limit. Allow a longer reply.: 摘要到了长度上限，被截断了。请放宽回复长度。
Characters in a title: 标题的字符数
Shared copies: 已分享的副本
This link has been withdrawn, or has expired.: 这个链接已被撤回或已过期。
Redo: 重做
Set by “Same budget”: 由“统一预算”决定
The messages and replies, as JSON.: 消息和回复，JSON 格式。
With the replies of: 回复取自
Leave the lesson: 退出这一课
automatic: 自动
'It offers {count} model(s): {names}': 它提供 {count} 个模型：{names}
List its models: 列出它的模型
Reasoning effort: 推理强度
? This is final. Masking rewrites what was already said and saved, and Undo cannot bring it back. A fact whose answer is masked is no longer tracked.
: 此操作不可恢复。遮盖会改写已经说过和保存的内容，撤销也找不回来。答案被遮盖的事实将不再追踪。
Turn masking on: 开启遮盖
Mask for good: 永久遮盖
Masking stays off. Nothing was changed.: 遮盖仍是关闭的，没有做任何更改。
This conversation was deleted in another tab, and is no longer being saved.: 这段对话已在另一个标签页里删除，不再保存。
Save it as a copy: 另存为副本
'Opened without {lanes}: this server has no such memory. Start it with the plugin to have it back.': 已略去 {lanes}：这个服务器上没有这种记忆。带上插件启动即可恢复。
'Turn {turn} failed: {error}': 第 {turn} 轮失败了：{error}
Waiting for {model}…: 正在等待 {model}…
'{count} s': '{count} 秒'
“{title}” will be gone for good. Undo cannot bring it back.: “{title}”将被永久删除，撤销也找不回来。
Copies that you have shared: 你分享过的副本
Share: 分享
This link opens what you see. It has nothing that you typed, so nothing is stored.: 这个链接打开的就是你现在看到的内容。其中没有你输入的文字，所以不会存储任何东西。
Whoever opens this link gets a copy of their own. You can withdraw it here, under Share.: 打开这个链接的人会得到一份自己的副本。你可以在“分享”里撤回它。
? This view has text that was typed or imported. To share it, a read-only copy is stored on this server, and anyone with the link can read it. It never holds a key.
: 当前内容含有输入或导入的文字。分享时会在这个服务器上存一份只读副本，拿到链接的人都能看。其中绝不会有密钥。
The copy stays for {time}, or until you withdraw it.: 副本保留 {time}，或直到你撤回。
The copy stays until you withdraw it.: 副本会一直保留，直到你撤回。
What you change, mask or delete later does not reach it.: 你之后的修改、遮盖或删除不会影响它。
Store a copy and make a link: 存一份副本并生成链接
Withdrawn.: 已撤回。
Withdraw: 撤回
The endpoint's address has no valid host and port.: 接口地址中没有有效的主机和端口。
'The endpoint denied access (403): {why}': 接口拒绝访问（403）：{why}
The provider's content filter blocked this.: 此内容被服务商的内容过滤拦截。
The reply began, then nothing came for {seconds} s.: 回复开始后，{seconds} 秒内没有再收到内容。
No secure connection could be made. Check https:// and the server's certificate.: 无法建立安全连接。请检查 https:// 和服务器证书。
There is no chat API at that address. Most addresses end in /v1.: 该地址没有聊天接口。多数地址以 /v1 结尾。
The endpoint does not list its models. Type the model's name.: 该接口不提供模型列表。请直接输入模型名称。
The endpoint has no model {name}, or the address is wrong (404).: 该接口没有模型 {name}，或者地址有误（404）。
'The model declined to answer: {why}': 模型拒绝回答：{why}
The model ran out of tokens before it replied. Allow a longer reply, or lower the reasoning effort.: 模型还没回复就用完了 token。请允许更长的回复，或降低推理强度。
The model returned no text.: 模型没有返回文字。
'{option} needs --model.': '{option} 需要与 --model 一起使用。'
--reply-tokens must be from 1 to 100,000.: --reply-tokens 必须在 1 到 100,000 之间。
'--effort must be one of: {levels}.': --effort 必须是以下之一：{levels}。
citation marks: 引用标记
the rejected reply: 被否决的回复
“{key}”, since the messages already end with a reply: “{key}”，因为消息已经以回复结尾
'There is nothing to replay: no user message could be read. Left out: {what}.': 没有可回放的内容：读不出任何用户消息。已略去：{what}。
'{first}, {rest}': '{first}、{rest}'
This file only lists download links. Download the ZIP of conversations that it names, and choose that.: 这个文件只列出了下载链接。请先下载其中的对话 ZIP，再选择那个文件。
The ZIP holds ZIPs within ZIPs. Unpack it first.: 这个 ZIP 里套了多层 ZIP。请先解压。
a group chat, with its first speaker as the user: 群聊（第一位发言人作为用户）
the messenger's own notices and attachments: 聊天软件的系统提示和附件
“{name}” as a speaker, so line {line} is part of the message above it: “{name}”的发言人身份，第 {line} 行已并入上一条消息
The summary was cut off. Allow the summarizer a longer reply.: 摘要被截断了。请调高摘要模型的回复长度上限。
max_sessions must be a whole number, at least 1.: max_sessions 必须是不小于 1 的整数。
The oldest session was forgotten. Add a store, or raise max_sessions.: 最久未使用的会话已被遗忘。请添加存储，或调高 max_sessions。
'The tool result {id} follows no call. Send the whole turn: the question, the call and the result.': 工具结果 {id} 之前没有对应的调用。请发送完整的一轮：问题、调用和结果。
Tool results need a MessagesPlaceholder named {key} in the prompt.: 要传入工具结果，提示词中需要有名为 {key} 的 MessagesPlaceholder。
Characters in the result: 结果的字符数
Give the conversation as a scenario's name or a file's text.: 对话请给出场景名称或文件的文本。
Give the memories as a list, such as ["buffer", "window:k=3"].: 记忆请以列表给出，例如 ["buffer", "window:k=3"]。
Send the file's text, not a file or an address.: 请发送文件的文本，而不是文件或网址。
What's my name?: 我叫什么名字？
How old am I?: 我多大了？
Where do I live?: 我住在哪里？
What is my job?: 我做什么工作？
Where do I work?: 我在哪里上班？
What am I allergic to?: 我对什么过敏？
What do I like?: 我喜欢什么？
What do I dislike?: 我不喜欢什么？
What do you know about me?: 你对我了解多少？
What did I say first?: 我第一句说了什么？
Hi, my name is Sam.: 你好，我叫小林。
What is my {thing} called?: 我的{thing}叫什么？
What is my {thing}?: 我的{thing}是什么？
The manual has no such page.: 手册里没有这一页。
An address must start with http:// or https://.: 地址必须以 http:// 或 https:// 开头。
Tokens, turn by turn: 每一轮的 token
Say or ask something: 说点什么，或者问一问
More to send: 发送其他内容
Try next: 接下来试试
The conversation: 对话
Open turn {turn}: 打开第 {turn} 轮
Before the turns: 对话之前
Turns {first}–{last}: 第 {first}–{last} 轮
'{count} tool call(s)': '{count} 次工具调用'
Docs: 文档
See what each memory would have forgotten in a real conversation or agent log, and what it would have cost.: 看看在真实的对话或智能体日志里，每种记忆会忘掉什么、要花多少。
Is it one of these?: 是其中一句吗？
About this memory: 关于这种记忆
Menu of lane {number}: 通道 {number} 的菜单
tokens of memory: 个记忆 token
tokens: 个 token
'{part} of {count}': '{count} 轮中的 {part} 轮'
As a spec: 写法
A chatbot remembers only what you send it again.: 聊天机器人只记得你再次发给它的内容。
What each forgot, turn by turn: 每一轮各忘了什么
Which should I use?: 我该用哪一种？
Picture of the stage (PNG): 对比图（PNG）
Picture of the map (PNG): 遗忘地图（PNG）
'Start it with `make run` in the project''s folder, then follow this link:': 在项目目录里运行 `make run`，再打开这个链接：
Play this challenge: 去做这个挑战
Forgotten: 忘记了
The finder is unsure: 查找器不确定
Lacks {values}: 缺少 {values}
Has {values}: 有 {values}
'{held} of {count} fact(s)': '{count} 条事实记得 {held} 条'
if asked after turn {turn}: 若在第 {turn} 轮之后提问
'{held} of {count} key point(s)': '{count} 个要点留下 {held} 个'
in what it sent at turn {turn}: 在第 {turn} 轮发送的内容里
Over the context limit of {limit}: 超出 {limit} 的上下文上限
Side by side: 并排查看
Turn {turn}, side by side: 第 {turn} 轮，并排查看
System: 系统
Assistant: 助手
Tool: 工具
The provider counted {count}.: 服务商计为 {count}。
All lessons and scenarios: 全部课程和场景
Memory at the last turn: 最后一轮的记忆
The conversation, and what each memory sends: 对话，以及每种记忆发送的内容
Turns 1–{last}, in {tokens} token(s): 第 1–{last} 轮，{tokens} 个 token
Turn 1, in {tokens} token(s): 第 1 轮，{tokens} 个 token
More views: 更多视图
not sent: 未发送
needed now: 这一轮要用
Play: 试玩
Play the conversation: 播放对话
Link to this view: 当前画面的链接
Same budget for every lane: 每条通道用同样的预算
System prompt, notes and masking: 系统提示词、资料和脱敏
Your own logs: 你的日志
Less: 减少
Change the memory: 换一种记忆
Add a memory: 添加记忆
Tokens for each lane (leave it empty for no budget): 每条通道的 token 数（留空表示不设预算）
none of its sentences is in the summary: 摘要里没有这一轮的任何一句
In the prompt at turn {turn}: 在第 {turn} 轮的提示词里
No memory: 没有记忆
Send the turns as they are: 原样发送
Your own: 你自己的
Keep everything: 全部保留
Newest that fit: 装得下的最新几轮
Last {k} turn(s): 最近 {k} 轮
Summary only: 只用摘要
Shorten them: 压缩
Summary + recent: 摘要 + 近期
Summary + last {k}: 摘要 + 最近 {k} 轮
Search by meaning: 按语义搜索
Search and combine: 搜索与组合
Keywords only: 只留关键词
Pick by a rule: 按规则挑选
Weighted keywords: 关键词加权
Most used turns: 最常用的几轮
Last {days} day(s): 最近 {days} 天
User profile: 用户画像
Your own mix: 自由组合
Search + recent: 搜索 + 近期
sent in full: 原文发送
found: 搜索找到
Predict first: 先做预测
Remembered: 记得
'{count} token(s)': '{count} 个 token'
score {score}: 得分 {score}
turns: 轮
days: 天
Looked up without an LLM. Correct it: 答案由查找得到，未用大模型。纠正
'Each lane is one kind of memory: a rule for what goes into the LLM''s next prompt. Watch what it costs, and what falls out.': 每条通道是一种记忆：一条决定把什么放进大模型（LLM）下一条提示词的规则。看看它花多少，又丢了什么。
'Example: {title}': 示例：{title}
'Struck out: no longer sent.': 划掉的已不再发送。
Nothing to check: 没有要检查的
Long-term facts: 长期事实
Draws dated facts from each turn, keeps them up to date, and sends those that suit the message.: 从每一轮提取带日期的事实，随时更新，并发送与当前消息相关的那些。
Holds the current value for months, and logs every change.: 隔几个月也记得最新的值，每次变更都有记录。
A model call every turn, and what it does not note is gone.: 每轮都要调用一次模型，没记下的就没了。
Assistants that people come back to, beside a window.: 用户会反复回来使用的助手，与窗口搭配。
Long-term memory, as in Mem0 and Zep: 长期记忆，如 Mem0 和 Zep
the model call failed, and turn {turn} waits for the next: 模型调用失败，第 {turn} 轮在等下一次调用
turn {turn} retired a fact, and added none: 第 {turn} 轮作废了一条事实，没有新增
no new fact was drawn from turn {turn}: 没有从第 {turn} 轮提取出新的事实
the facts from turn {turn} are sent, but not all its words: 发送了第 {turn} 轮的事实，但不是全部原话
“{fact}” was replaced at turn {turn}: “{fact}”在第 {turn} 轮被替换了
“{fact}” was retired at turn {turn}: “{fact}”在第 {turn} 轮被作废了
this turn's tool results leave it no room in the token limit: 本轮的工具结果占满了 token 上限，没有它的位置
turn {turn} is sent shortened, and still has it: 第 {turn} 轮以缩短的形式发送，其中仍有它
it is in this turn's tool calls: 它在本轮的工具调用里
tool call {number} of the same turn: 同一轮的第 {number} 次工具调用
only the new messages are fresh: 只有新消息未缓存
the cache expires after {count} minute(s): 缓存 {count} 分钟后过期
what the memory adds to the system message changed: 记忆加进系统消息的内容变了
turn {turn} is not sent as it was before: 第 {turn} 轮发送的内容和上次不同
caching is off: 缓存已关闭
nothing under {count} tokens is cached: 不足 {count} 个 token 不会缓存
turn {turn} is no longer sent: 第 {turn} 轮不再发送
turn {turn} was not sent before: 第 {turn} 轮上次没有发送
it is the first prompt that is long enough to cache: 这是第一条长到可以缓存的提示词
“{name}” has no price for input tokens.: “{name}”没有输入 token 的价格。
? No prices are known for “{name}”. Name a model such as gpt-4o, or one with its provider, such as openrouter:qwen/qwen-plus.
: 没有“{name}”的价格。请填写 gpt-4o 这样的模型名，或带上服务商，如 openrouter:qwen/qwen-plus。
this memory sends only part of that turn: 这种记忆只发送那一轮的一部分
that tool result was cleared; only the newest {keep} stay: 那条工具结果已被清除，只保留最新的 {keep} 条
the digest of that tool result left it out: 那条工具结果的提要里没有它
'{count} cached': 已缓存 {count}
'{count} fresh': 未缓存 {count}
cache broke: 缓存中断
Tokens in each turn's longest prompt: 每轮最长提示词的 token 数
The bill so far, with caching, replies and summarizer calls: 累计账单（计入缓存、回复和摘要调用）
It calls: 调用
In this turn: 本轮之内
Added: 新增
Updated: 更新
Retired: 作废
Written by {model}: 由 {model} 写成
The user's own words, picked without a model: 用户的原话，未用模型挑出
'{title}: the log up to turn {turn}': '{title}：截至第 {turn} 轮的记录'
shortened: 已缩短
Every prompt, reply and summarizer call so far, in tokens, with cached ones at their lower price: 到目前为止所有提示词、回复和摘要调用的 token，已缓存的按较低的价格计
'{count} billed so far': 累计计费 {count}
Called today: 现在的叫法
In classic LangChain: 经典 LangChain 中的对应
results: 条
Log of facts: 事实记录
Prompt caching: 提示词缓存
Prices and rules: 价格和规则
List prices of {model}, in US dollars. Check them before you rely on them.: '{model} 的标价，单位为美元。采用之前请自行核对。'
A model's name: 模型名称
Look up its prices: 查询价格
A cached token costs (a fresh one is 1): 已缓存 token 的价格（未缓存的为 1）
A token written to the cache costs: 写入缓存的 token 的价格
Shortest prefix that is cached, in tokens: 可缓存的最短前缀（token 数）
Minutes until the cache expires: 缓存过期的分钟数
A prefix is found only where an earlier prompt ended: 只在先前某条提示词结束的位置命中前缀
Back to the defaults: 恢复默认
'{cached} cached, {fresh} fresh: {why}.': 已缓存 {cached}，未缓存 {fresh}：{why}。
The provider counted {count}, {cached} of them cached.: 服务商计为 {count}，其中 {cached} 来自缓存。
? A prefix of {minimum} tokens or more that was sent in the last {minutes} minute(s) is cached, and costs {percent}% as much.
: 最近 {minutes} 分钟内发送过、且不少于 {minimum} 个 token 的前缀会被缓存，按 {percent}% 计价。
Writing it to the cache costs {percent}% extra.: 写入缓存另加 {percent}%。
Caching is off, so every token is paid for in full.: 缓存已关闭，每个 token 都按全价计。
The bill is in tokens at the price of a fresh one.: 账单以一个未缓存 token 的价格为单位。
The prices are those of {model}.: 采用的是 {model} 的价格。
Bill: 账单
Of which cached: 其中已缓存
Show latency: 显示延迟
Previous model call (Shift ←): 上一次模型调用（Shift ←）
Next model call (Shift →): 下一次模型调用（Shift →）
Call {call} of {count}: 调用 {call}/{count}
A stateless call: 无状态调用
Never loses a word, and nearly all of it can be cached.: 一个字也不会丢，而且几乎都能缓存。
Each prompt is longer than the last, until the context overflows.: 提示词一条比一条长，直到上下文溢出。
Any conversation that fits, while the cache stays warm.: 放得下的对话都适用，只要缓存还没过期。
The whole thread, kept by a checkpointer: 由 checkpointer 保存的完整线程
A hard ceiling on the size of a prompt.: 提示词的大小有硬性上限。
One long message pushes many turns out, and each turn that leaves breaks the cache.: 一条长消息就会挤掉好几轮，而且每挤掉一轮，缓存就中断一次。
'Trimming: trim_messages': 裁剪：trim_messages
Simple, small, and right for follow-ups.: 简单、短小，追问也接得上。
Anything older is gone, and its start moves every turn, so it is never cached.: 更早的内容都会消失；开头每轮都在变，所以无法缓存。
'A sliding window: trim_messages, counting messages': 滑动窗口：按消息数的 trim_messages
Compaction: 压缩（compaction）
'Compaction: SummarizationMiddleware, by tokens': 压缩：按 token 数的 SummarizationMiddleware
'Compaction: SummarizationMiddleware, by messages': 压缩：按消息数的 SummarizationMiddleware
Finds an old fact with a prompt of a flat size.: 提示词大小不变，也能找回很早的事实。
Retrieval (RAG) over the history: 对历史做检索（RAG）
Filtering messages by a rule: 按规则过滤消息
Retrieval by relevance and recency: 按相关性和新近程度检索
Eviction of the least used: 淘汰最少用到的内容
A time to live (TTL): 存活时间（TTL）
A profile, or memory block: 用户档案，或记忆块
Short-term with long-term memory: 短期记忆加长期记忆
Chats too long to send whole, or too slow for the cache.: 长到发不完、或间隔久到缓存会过期的对话。
Hybrid retrieval over the history: 对历史做混合检索
Sends every turn, with a placeholder for all but the newest tool results.: 发送每一轮，但除了最新的几条，工具结果都换成占位符。
Simple, and the bulk of an agent's context goes.: 简单，而且去掉了智能体上下文的大头。
An old result's values are gone, and each clearing breaks the cached prefix.: 旧结果里的值都没了，而且每清除一次，已缓存的前缀就中断一次。
Agents that can call a tool again for what they lack.: 缺了什么可以再调一次工具的智能体。
Last {keep} tool result(s): 最近 {keep} 条工具结果
Shorten tool results: 缩短工具结果
'Context editing: ClearToolUsesEdit': 上下文编辑：ClearToolUsesEdit
Newest tool results to keep: 保留最新的几条工具结果
Clear nothing up to this many tokens: 不超过这么多 token 时不清除
Sends every turn, with each tool result shrunk to its values once it has been read.: 发送每一轮；工具结果被读过之后，缩成其中的值。
Keeps IDs, names and figures with no model, and keeps the prefix cached.: 不用模型就能留住编号、名称和数字，前缀也仍在缓存里。
Drops prose and the bodies of code, and still grows with every turn.: 会丢掉叙述文字和代码的函数体，而且仍会一轮轮变长。
The one to start from for an agent.: 做智能体，建议从它开始。
Digest of tool results: 工具结果提要
Compaction of tool results: 工具结果的压缩
Anthropic messages: Anthropic 消息
Gemini contents: Gemini 消息
OpenAI Responses items: OpenAI Responses 条目
a Claude Code session: Claude Code 会话
a Codex session: Codex 会话
summaries of earlier messages: 对较早消息的摘要
encrypted or binary data in tool results: 工具结果里的加密或二进制数据
the error flag of tool results, whose text is kept: 工具结果的出错标记，其文字已保留
images and files in tool results: 工具结果里的图片和文件
the page's order, taken to be newest first as is the API's default: 这一页的顺序，已按 API 的默认值当作从新到旧
the list's other pages: 列表的其他页
items of the type “{type}”: 类型为“{type}”的条目
earlier responses, which the file only names: 文件里只给出编号的较早回复
the other candidate replies: 其他候选回复
turns that were undone: 已撤销的轮次
the program's own records: 程序自己的记录
text that the program added: 程序添加的文字
subagents' messages: 子智能体的消息
notices of an interruption: 中断提示
commands that the model did not answer: 模型没有回答的命令
the last line, which is cut short: 没写完的最后一行
summary or digest: 摘要或提要
Read {count} conversation(s), with {turns} turn(s) and {calls} tool call(s).: 读取了 {count} 段对话，共 {turns} 轮、{calls} 次工具调用。
Give --all or --chat, not both.: --all 和 --chat 只能选一个。
None of the conversations in the file can be read.: 文件里没有一段对话能读取。
The bar is that every need is met. --min-recall 0.98 would allow a few misses.: 标准是满足每一项需求。--min-recall 0.98 可以容许少量遗漏。
Chat {number} is left out. {why}: 已跳过第 {number} 段对话。{why}
Chats with a miss: 有遗漏的对话
'The worst chats for {memory}:': '{memory} 表现最差的对话：'
--chat {chat} missed {missed} of {asked}. {reason}: --chat {chat}：{asked} 项中漏了 {missed} 项。{reason}
--min-recall takes a share from 0 to 1, such as 0.95, or a percentage, such as 95%. It has “{text}”.: --min-recall 应是 0 到 1 之间的比例（如 0.95）或百分数（如 95%），现在是“{text}”。
'{memory} has a recall of {recall} ({held} of {asked}), below {bar}.': '{memory} 的召回率是 {recall}（{held}/{asked}），低于 {bar}。'
'--min-recall has nothing to measure: there are no facts, and nothing said earlier was needed later.': --min-recall 没有可衡量的内容：既没有事实，先前说过的话后来也没有用到。
--all takes all of them.: --all 会处理全部对话。
the list prices of {model}: '{model} 的标价'
Billed at {prices}. {caching} The saving is against the buffer's bill.: 按{prices}计费。{caching}节省是相对于 buffer 的账单而言。
Of {count} settings, nothing beats these on both recall and the bill. The buffer is the yardstick.: 在 {count} 种设置中，没有哪种在召回率和账单上都胜过下面这些。buffer 是对照。
Recall: 召回率
Billed tokens: 计费 token
There is no prompt cache.: 没有提示词缓存。
A cached token counts {share}.: 已缓存的 token 按 {share} 计。
? Of {tried} settings, {count} ran to the end. None of those beats these on both recall and the bill. The buffer is the yardstick.
: '{tried} 种设置中有 {count} 种跑到了最后，其中没有哪种在召回率和账单上都胜过下面这些。buffer 是对照。'
'Add this to your LangChain agent''s middleware:': 把这一行加进你的 LangChain 智能体的中间件：
the price of a fresh input token: 一个未缓存输入 token 的价格
it had missed {missed} after {count} chat(s): '{count} 段对话之后已漏了 {missed} 项'
after {count} chat(s) it had cost more than the buffer does for all: '{count} 段对话之后，花费已超过 buffer 跑完全部的花费'
None of these has a recall of {bar}. The closest is {memory}, which {does}.: 没有一种的召回率达到 {bar}。最接近的是 {memory}，它{does}。
Its bill is {share} below the buffer's, which sends everything.: 它的账单比发送全部内容的 buffer 低 {share}。
'Keep everything, which {does}: {memory}': 全部保留即可，它{does}：{memory}
The cheapest that reaches the bar is {memory}, and it saves less than {share}.: 达标的当中最便宜的是 {memory}，但节省不到 {share}。
'The cheapest with a recall of {bar} or more, which {does}: {memory}': 召回率不低于 {bar} 的当中最便宜的一种，它{does}：{memory}
Nothing else that does so costs less than sending everything.: 其他能做到的，都不比发送全部内容更便宜。
Its bill is about the same as the buffer's, and the buffer can lose nothing.: 它的账单和 buffer 差不多，而 buffer 什么都不会丢。
Its bill is {share} above the buffer's, which sends everything.: 它的账单比发送全部内容的 buffer 高 {share}。
No memory could be run to the end.: 没有一种记忆能跑到最后。
'Chat {number}: {why}': 第 {number} 段对话：{why}
it is billed as {used} tokens, and {limit} are allowed: 它计费 {used} 个 token，上限是 {limit}
The file is no longer kept. Import it again.: 文件已不再保留，请重新导入。
Turns in these conversations: 这些对话的轮数
Characters in these conversations: 这些对话的字符数
Forget the file: 不再保留文件
Import a file: 导入文件
Recall to reach, in %: 要达到的召回率（%）
Compare the lanes: 对比各通道
Try every memory: 尝试每一种记忆
Progress: 进度
All your logs at once: 一次看完你的全部日志
Import a file of conversations or agent logs, and see which memory does best over all of them.: 导入一个对话或智能体日志文件，看看哪种记忆在全部对话上表现最好。
'Going through {count} conversation(s): {percent}%': 正在处理 {count} 段对话：{percent}%
Your file of {count} conversations is kept in memory for this tab.: 你的文件有 {count} 段对话，为这个标签页保留在内存里。
'{count} cannot be read.': 有 {count} 段无法读取。
You chose {count} of them.: 你选了其中 {count} 段。
A run uses your lanes and prices and the built-in models, so it costs nothing.: 运行时使用你的通道、价格和内置模型，所以不花钱。
The bar is that every need is met.: 标准是满足每一项需求。
A need is met when its value is in the prompt. Test the answers on your own agent too.: 值在提示词里，就算满足了需求。也请在你自己的智能体上检验回答。
The lanes, over {count} conversation(s): 各通道在 {count} 段对话上的结果
The worst chats. Click one to see the moment it failed.: 表现最差的对话。点一下，就能看到出错的那一刻。
missed {missed} of {count}: '{count} 项中漏了 {missed} 项'
'{count} setting(s) could not win, and stopped early': 有 {count} 种设置不可能胜出，已提前停止
Every memory, over {count} conversation(s): 每一种记忆在 {count} 段对话上的结果
Title, first line or date: 标题、第一句话或日期
Title or first line: 标题或第一句话
As in the file: 按文件中的顺序
Newest first: 最新的在前
Longest first: 最长的在前
'{found} of {count} conversations match.': '{count} 段对话中有 {found} 段匹配。'
The file holds {count} conversations. Open one, or compare them all.: 文件里有 {count} 段对话。可以打开一段，也可以全部对比。
Compare these {count}: 对比这 {count} 段
Compare all {count}: 对比全部 {count} 段
Search: 搜索
Order: 排序
'{count} characters': '{count} 个字符'
A file can hold many conversations. You can then open one, or compare all of them at once.: 一个文件可以包含多段对话。导入后可以打开一段，也可以一次对比全部。
Back to the {count} conversations of your file: 回到文件中的 {count} 段对话
'Solved, with {spec}: billed as {tokens} tokens.': 已用 {spec} 解决：计费 {tokens} 个 token。
Billed tokens (log scale): 计费 token（对数刻度）
'Recall: facts held and needs met': 召回率：保住的事实和满足的需求
Recall against the bill: 召回率与账单
Higher and further left is better.: 越靠左上越好。
Copied: 已复制
All your logs: 全部日志
Totals over {count} conversation(s). The lanes above show number {number}.: '{count} 段对话的合计。上面的通道显示的是第 {number} 段。'
The frontier, and the buffer: 最优的几种，以及 buffer
Conversations in your file: 文件中的对话
A local model is given no tools, so the built-in stand-in replied.: 本地模型不使用工具，所以这条由内置模型回答。
A model on this machine (no key): 在本机运行的模型（无需密钥）
Apply downloads {size} from Hugging Face, once.: 点击“应用”会从 Hugging Face 下载 {size}，只需下载一次。
Asking for its size…: 正在查询大小…
Check the size, then press Apply again.: 请确认下载大小，然后再点一次“应用”。
Downloading {model}…: 正在下载 {model}…
'Hugging Face could not be asked about {name}: {why}': 无法向 Hugging Face 查询 {name}：{why}
Hugging Face has no public model named {name}.: Hugging Face 上没有名为 {name} 的公开模型。
It has no chat template. Choose a model that is tuned for chat.: 它没有对话模板。请选择经过对话微调的模型。
It is already downloaded.: 已经下载好了。
It is free, and nothing that you type leaves the server. Without a GPU, a turn can take half a minute.: 免费，你输入的内容不会离开服务器。没有 GPU 时，每轮可能需要半分钟。
It runs on ZeroGPU, on your own daily quota. When that is used up, the built-in stand-ins carry on.: 它在 ZeroGPU 上运行，使用你自己的每日配额。配额用完后，由内置模型继续。
Its kind, {kind}, has more than plain attention. Serve it with Ollama instead.: 它的架构（{kind}）不只用普通的注意力机制。请改用 Ollama 运行它。
A model on Hugging Face, or a folder: Hugging Face 上的模型，或一个文件夹
Loading {model}…: 正在加载 {model}…
'Ollama is running here, with:': 本机正在运行 Ollama，可用的模型：
Stopped. The answers so far are kept.: 已停止。已有的回答都保留着。
The host offers no local model.: 站点没有提供本地模型。
'The local model failed: {why}': 本地模型出错：{why}
The local model ran out of memory. Try fewer lanes or a smaller model.: 本地模型内存不足。请减少通道，或换一个更小的模型。
'The model''s chat template refused the prompt: {why}': 模型的对话模板拒绝了这个提示词：{why}
The prompt is longer than the local model's context window of {tokens} tokens.: 提示词超出了本地模型 {tokens} 个 token 的上下文窗口。
This replay takes about {calls} calls to {model}. They are free, but can take a long time.: 这次重放大约要调用 {model} {calls} 次。不花钱，但可能要很久。
local model: 本地模型
'{name} has no weights in the safetensors format.': '{name} 没有 safetensors 格式的权重。'
'{name} is a download of {size}.': '{name} 需要下载 {size}。'
'{name}, run by this server (no key)': '{name}，由本服务器运行（无需密钥）'
'{option} does not apply to a local model.': '{option} 不适用于本地模型。'
“{name}” is neither a folder nor a name on Hugging Face.: “{name}”既不是文件夹，也不是 Hugging Face 上的模型名称。
Another local model has taken this one's place.: 另一个本地模型取代了这个模型。
The local model was shut down.: 本地模型已关闭。
The system ended the local model, most likely for lack of memory. Try a smaller one.: 系统终止了本地模型，很可能是因为内存不足。请换一个更小的模型。
The local model crashed, with exit status {status}.: 本地模型崩溃了，退出状态为 {status}。
Your ZeroGPU quota is used up, so the built-in stand-ins carry on.: 你的 ZeroGPU 配额已用完，接下来由内置模型继续。
'ZeroGPU could not run the model: {why}': ZeroGPU 无法运行模型：{why}
There is no Hugging Face token. Run `hf auth login`, or set HF_TOKEN to one with write access.: 没有 Hugging Face 令牌。请运行 `hf auth login`，或把 HF_TOKEN 设为有写入权限的令牌。
'{name} exists and is public. Make it private in its settings, or leave out --private.': '{name} 已存在，而且是公开的。请在它的设置里改为私有，或去掉 --private。'
Uploaded. The Space builds and then runs at {address}: 已上传。Space 构建完成后将运行在 {address}
--playground goes with --static.: --playground 要和 --static 一起用。
'{name} exists and is not a playground. Choose another name, or add --replace to write over it.': '{name} 已存在，但不是本应用。请换个名字，或加上 --replace 覆盖它。'
'{name} is a {present} Space, and this would make it a {wanted} one. Choose another name or add --replace.': '{name} 是 {present} 类型的 Space，这次上传会把它变成 {wanted} 类型。请换个名字，或加上 --replace。'
'{count} file(s), {size} bytes.': '{count} 个文件，共 {size} 字节。'
There is no token, so the Hub was not asked whether the Space exists.: 没有令牌，所以没有向 Hub 查询这个 Space 是否存在。
Nothing was sent.: 没有发送任何内容。
Removes {file}, left from an earlier upload.: 将删除先前上传留下的 {file}。
Updates {name}, and leaves who can see it unchanged.: 将更新 {name}，可见范围不变。
'Hardware: ZeroGPU.': 硬件：ZeroGPU。
Nobody answered, so nothing was sent. Add --yes.: 没有收到回答，所以没有发送任何内容。请加上 --yes。
'Writes over files that it did not upload: {files}': 将覆盖这些并非由本命令上传的文件：{files}
Creates {name} as a private Space.: 将创建私有 Space：{name}。
Creates {name} as a public Space.: 将创建公开 Space：{name}。
'Hardware: {name}, which Hugging Face may charge for.': 硬件：{name}，Hugging Face 可能会收费。
'Send it? [y/N] ': '要发送吗？[y/N] '
README.md must start with a Gradio Space's front matter.: README.md 必须以 Gradio Space 的 YAML 头部开头。
Line {line} of {file} seems to hold a key, so nothing was sent. Move it to the Space's secrets.: '{file} 的第 {line} 行似乎含有密钥，所以没有发送任何内容。请把它移到 Space 的 Secrets 里。'
A Space needs {file}, which is missing here or is a link. Deploy from a clone of the repository.: Space 需要 {file}，但这里没有这个文件，或者它是链接。请从仓库的克隆中部署。
“{name}” is not a Space's name. Write OWNER/NAME, in letters and digits with single -, _ or . between them.: “{name}”不是有效的 Space 名称。请写成 OWNER/NAME，只用字母和数字，中间可用单个 -、_ 或 . 连接。
'The Hub answered {status}: {why}': Hub 返回了 {status}：{why}
'There is no hardware “{name}”. Choose from: {known}.': 没有“{name}”这种硬件。可选：{known}。
The Hub does not accept your token. Run `hf auth login`, or set HF_TOKEN.: Hub 不接受你的令牌。请运行 `hf auth login`，或设置 HF_TOKEN。
'The account''s plan does not allow this Space or its hardware. --static is free. The Hub says: {why}': 该账户的套餐不支持这个 Space 或它的硬件。--static 是免费的。Hub 的说明：{why}
'Your token may not write to {name}. Check the owner and the token''s permissions. The Hub says: {why}': 你的令牌无权写入 {name}。请检查所有者和令牌的权限。Hub 的说明：{why}
'{name} changed meanwhile. Run the command again.': '{name} 在此期间有了改动。请重新运行命令。'
'The Hub cannot be reached: {why}': 无法连接 Hub：{why}
'The upload failed: {why}': 上传失败：{why}
You are not signed in with Hugging Face, or your sign-in has expired. Sign in from the model settings.: 你还没有用 Hugging Face 登录，或登录已过期。请在模型设置里登录。
Hugging Face no longer accepts your sign-in. Sign in again from the model settings.: Hugging Face 不再接受你的登录。请在模型设置里重新登录。
Your Hugging Face account has no inference credit left. See huggingface.co/settings/billing.: 你的 Hugging Face 账户的推理额度已用完。详见 huggingface.co/settings/billing。
The sign-in was cancelled or did not complete. Close this tab and try again.: 登录已取消或没有完成。请关闭此标签页后重试。
The sign-in did not allow calls to Inference Providers, so it was not kept.: 这次登录没有授权调用 Inference Providers，所以没有保留。
You are signed in. Close this tab and go back to the playground.: 登录成功。请关闭此标签页，回到原来的页面。
Your Hugging Face account: 你的 Hugging Face 账户
Start the sign-in from the playground's model settings.: 请从页面的模型设置里开始登录。
To sign in with Hugging Face, open the playground at its own address.: 要用 Hugging Face 登录，请在本应用自己的网址打开它。
Sign in with Hugging Face: 用 Hugging Face 登录
Use a model on your own account's credit. It opens in a new tab, and your work stays here.: 用你自己账户的额度调用模型。登录在新标签页中进行，这里的内容会保留。
Use {model}: 使用 {model}
Signed in as {name}.: 已登录：{name}。
Sign out: 退出登录
This check needs a connected model. The built-in ones cannot judge meaning.: 这项检查需要先连接模型。内置模型无法判断意思。
No model reworded this, so there is nothing to check.: 这条内容没有被模型改写过，无需检查。
Ask the model if it is paraphrased: 问问模型是不是换了说法
The opinion of {model}: '{model} 的看法'
It can be wrong, and changes no score.: 它可能出错，也不影响任何得分。
'Not the recording: picked without a model': 不是录制结果：未用模型，直接摘取
Recorded from {model}: 录自 {model}
Pick sentences, even when there is a model: 即使有模型，也只挑选原句
The recording no longer applies to lane {lanes}, from turn {turn}. {model} is not connected, so the built-in models do the rest.: 从第 {turn} 轮起，录制结果不再适用于通道 {lanes}。尚未连接 {model}，其余由内置模型完成。
From turn {turn}, the recording no longer applies, and the built-in models do the rest.: 从第 {turn} 轮起，录制结果不再适用，其余由内置模型完成。
