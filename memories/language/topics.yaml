# What people talk about. Before the "|" are words that name the topic and can stand in for each
# other; after it are words that answer a question about it. "_" joins the words of a phrase.
job: job work profession occupation career a_living role position employed 职业 工作 职位 岗位 上班 行业 任职 | retired engineer developer programmer teacher nurse doctor dentist lawyer designer manager analyst accountant chef cook driver pilot writer journalist student scientist researcher architect plumber electrician carpenter farmer pharmacist librarian artist musician consultant waiter barista vet mechanic therapist freelance firefighter translator professor paramedic cashier photographer 护士 医生 老师 教师 工程师 程序员 律师 设计师 会计 司机 厨师 学生 经理 销售 记者 公务员 警察 退休 翻译 一名 work_as hairdresser nanny midwife surgeon cleaner clerk 助理 主任 店长 保安
employer: employer company firm workplace 公司 单位 雇主 | work_at work_for joined years_at 就职 入职 任职 干了
boss: boss manager supervisor report_to lead 老板 上司 领导 主管 汇报 上级 组长 answer_to line_manager |
team: team department squad group crew 团队 部门 小组 | 组
staff: staff employee employ hire headcount worker 员工 雇 人手 店员 |
business: business shop store 生意 店 | bakery cafe restaurant salon startup run_a sell 开了 经营
income: salary earn income wage revenue turnover paycheck 工资 薪 收入 营业额 赚 挣 take_home 到手 |
money: cost price pay paid spend spent budget charge fee quote payment afford expensive bill fare total worth amount owe 钱 价 花了 花费 费用 预算 付 消费 充值 收费 金额 贵 limit spending 票价 费 开销 多少钱 | dollar euro pound buck quid yuan 元 块 万 up_to 收 卖
payment_method: payment_method pay_with pay_by 付款 支付 | card cash paypal transfer visa 微信 现金 刷卡 信用卡 转账
discount: discount coupon promo voucher deal 优惠 折扣 | percent_off 折 券
rent: rent 房租 租金 | a_month per_month
loan: loan mortgage debt borrow 贷款 房贷 欠 借 lend lent |
saving: save saving 存款 攒 存钱 积蓄 |
buy: buy bought purchase order product item 买 购 下单 商品 产品 | picked_up 入手 received arrived 收到 添
reference: reference code id confirmation tracking ticket 编号 单号 号码 代码 | 号
phone: phone mobile cell telephone 电话 手机 | iphone android pixel samsung 华为 小米
contact: contact reach notify in_touch 联系 通知 | email text sms whatsapp phone 短信 邮件 电话 微信
email: email e-mail mail 邮箱 邮件 |
home: live home address reside based hometown 住 地址 老家 家乡 定居 | street road avenue lane flat apartment moved grew_up from 小区 搬 来自 公寓 originally 安家
delivery: deliver delivery ship send arrive parcel package courier 寄 送 收货 快递 发货 配送 到货 |
travel: travel trip destination vacation holiday visit fly flying flight honeymoon going_to off_to head 旅行 旅游 度假 出差 飞 目的地 蜜月 假期 出发 emigrate | off_for 去 玩 bound_for sail taking
lodging: stay hotel accommodation lodging sleep_at 酒店 住宿 | hostel airbnb inn cabin tent 民宿 宾馆 青旅
transport: commute transport get_to get_there get_around 通勤 交通 出行 怎么去 | bus train bike cycle subway metro tram walk drive ferry taxi 地铁 公交 高铁 火车 骑 开车 走路 打车 飞机 tube scooter come_in 电动车 公共汽车 班车
car: car vehicle drive 车 | toyota honda ford tesla bmw van truck 辆
mileage: mileage distance far 里程 距离 多远 | mile km kilometre kilometer 公里 千米
plate: registration plate 车牌 |
fuel: fuel 燃料 加油 | diesel petrol gas electric hybrid 柴油 汽油
age: age old 年龄 多大 岁 年纪 | turned aged 满 今年
birthday: birthday born birth 生日 出生 |
weight: weight weigh heavy 体重 多重 重量 | kilo kg lb stone 公斤 斤
height: height tall 身高 多高 | cm feet foot 厘米 一米
size: size big large area dimension 尺寸 尺码 面积 大小 多大 capacity 多长 多宽 | square metre meter inch medium 平米 平方 码 寸 seat mm acre hectare 亩 米
duration: how_long duration 多久 多长时间 | week month year hour minute day night 小时 分钟 个月 周 天 年
frequency: how_often frequency 频率 多久一次 几次 | every twice daily weekly times 每 次 every_other 一次
deadline: deadline due end expire finish run_out runs_out until 截止 到期 期限 结束 之前 交期 | by 前 提交 以内
start: start begin open launch release kick_off go_live 开始 发布 上线 开门 开业 开学 | since
close: close shut 关门 打烊 下班 |
available: available free convenient suit 有空 方便 空闲 | only 只有 最好 在家
appointment: appointment booking book reservation reserve schedule meeting 预约 约 预订 订 安排 复查 |
venue: venue location held take_place 地点 场地 举办 办 位置 | hall barn hotel church room 饭店 酒店 馆 厅 地址
sleep: sleep bed bedtime 睡 就寝 休息 |
wake: wake get_up alarm 起床 醒 |
partner: partner wife husband spouse girlfriend boyfriend fiancé fiancée fiance marry 老婆 老公 妻子 丈夫 爱人 女朋友 男朋友 对象 未婚 结婚 伴侣 |
child: child children kid baby 孩子 小孩 宝宝 娃 | son daughter twins boy girl toddler 儿子 女儿 闺女
mother: mother mum mom 妈 母亲 |
father: father dad 爸 父亲 |
sibling: sibling 兄弟姐妹 | brother sister 哥 姐 弟 妹
companion: roommate flatmate housemate companion accompany share join come_with coming_with going_with live_with 室友 合租 陪 一起 同行 同伴 队友 搭档 come_with tag | with 跟 along
teacher: teacher tutor coach instructor trainer teach supervisor advisor mentor 老师 教练 导师 班主任 教 supervise |
doctor: doctor physician gp dr surgeon vet 医生 大夫 |
pet: pet animal 宠物 动物 | dog cat puppy kitten rabbit parrot hamster fish horse turtle 猫 狗 兔 鹦鹉 仓鼠 养
dog: dog puppy breed 狗 犬 品种 | labrador beagle poodle terrier retriever collie spaniel corgi husky 柯基 金毛 柴犬 泰迪
cat: cat kitten 猫 |
like: like love enjoy favourite favorite prefer fan best fond adore 喜欢 最爱 爱 偏好 钟爱 |
dislike: dislike hate can't_stand detest refuse avoid won't don't_like annoy 讨厌 不喜欢 不爱 不肯 受不了 反感 不吃 |
fear: fear afraid scare terrified phobia worry nervous anxious 怕 恐 担心 紧张 | hide shake 发抖 躲
skill: skill good_at strength best_at specialty speciality 擅长 拿手 特长 强项 |
weakness: weakness weak struggle bad_at worst trouble 弱 差 短板 不擅长 | fail 不及格 拖后腿
goal: goal aim target hope plan want dream 目标 打算 计划 希望 准备 期望 想 |
hobby: hobby free_time spare_time fun relax unwind pastime 爱好 兴趣 业余 消遣 放松 解压 | weekend knit garden paint read hike chess fishing pottery photography bake collect 画 钓鱼 看书 摄影 下棋 书法 爬山 周末 压力
sport: sport exercise workout train fitness active 运动 锻炼 健身 训练 | run jog swim football soccer tennis yoga basketball cycling climb gym golf ski badminton box row 游泳 跑步 瑜伽 球 骑行 爬山 滑雪 太极
instrument: instrument 乐器 | piano guitar violin cello drum flute bass saxophone trumpet clarinet ukulele harp viola 琴 吉他 鼓 笛 古筝 二胡 贝斯 琵琶 萨克斯
music: music song band singer genre listen 音乐 歌 乐队 听 曲 | jazz rock pop classical folk blues metal 爵士 摇滚 民谣 古典
game: game play 游戏 手游 玩 | 打
book: book novel read author 书 小说 读 作者 |
film: film movie show series watch 电影 剧 片 |
colour: colour color shade 颜色 色 | red blue green yellow purple orange pink black white grey gray brown teal navy silver gold beige turquoise 红 蓝 绿 黄 紫 粉 黑 白 灰 银 maroon crimson violet lilac cream olive mint coral burgundy charcoal 橙 棕 米白
food: food eat dish meal cuisine cook dinner lunch breakfast snack feed menu serve 吃 食物 菜 饭 餐 喂 | pizza pasta sushi curry rice noodle soup chicken beef lamb salmon 火锅 面 饺子 肉 鱼 making bake roast porridge toast oats stew salad 炖 炒 红烧
diet: diet dietary restriction can't_eat 忌口 饮食 不能吃 eat_meat | vegan vegetarian halal kosher gluten keto lactose allergic meat 素 清真 不吃 过敏
vegetable: vegetable veg 蔬菜 | broccoli carrot spinach tomato onion pea cabbage potato mushroom 萝卜 菠菜 番茄 青椒 香菜 黄瓜 leek bean courgette zucchini pepper lettuce kale cucumber squash
fruit: fruit 水果 | apple banana mango pear peach strawberry cherry grape lemon 苹果 香蕉 芒果 草莓 西瓜 桃
drink: drink beverage 喝 饮料 | coffee tea wine beer juice latte espresso 咖啡 茶 酒 果汁 cocoa water milk soda cider 奶 可乐 豆浆
flavour: flavour flavor taste 口味 味道 | chocolate vanilla lemon spicy sweet 辣 甜 清淡 巧克力
plant: plant flower grow tree crop 植物 种 花卉 | rose tulip lily peony orchid herb basil tomato 玫瑰 月季 多肉 绿萝
allergy: allergy allergic intolerant intolerance react 过敏 不耐受 | rash hives sneeze swell 疹
medicine: medication medicine drug pill tablet prescription prescribe dose meds 药 服用 剂量 | mg inhaler insulin ibuprofen aspirin antibiotic 毫克 一片 胶囊
illness: symptom condition illness disease diagnose diagnosis sick injury injure hurt health suffer 症状 病 不舒服 受伤 诊断 疼 痛 | pain ache headache migraine fever cough asthma diabetes sprain sore dizzy nausea arthritis 晕 发烧 咳 炎 扭 失眠 高血压 vomit rash itch infection limp sneeze nauseous 吐 拉肚子 痒 肿 感冒 伤
problem: problem issue wrong broken fault damage trouble error repair fix complaint bug defect 问题 毛病 故障 坏 修 损 报错 隐患 | crack leak stop fail crash broke won't dent scratch missing stuck 裂 漏 碎 破 不了 异响 不亮 失灵 flicker drop freeze noise rattle jam packed_up 松动 渗 不出 不转 不制 卡顿
blocker: block blocker stuck hold_up wait obstacle 卡住 阻碍 阻塞 | until can't 还没 动不了
lost: lose lost missing stolen misplace 丢 遗失 不见 找不到 被偷 run_out 缺 用完 | left 落在
done: finish complete done achieve 完成 做完 搞定 |
refund: refund return money_back exchange replacement 退 换货 赔 |
study: study degree major subject course class graduate learn 学 专业 课 科目 毕业 | maths math physics chemistry biology history economics 语文 英语 物理 化学 master phd bachelor 读
school: school university college alma 学校 大学 母校 毕业 学院 | 中学 小学
grade: grade score mark result 成绩 分数 年级 考了 | gpa 分 won lost
exam: exam test quiz 考试 考 |
language: language speak fluent tongue 语言 外语 | english spanish french german chinese mandarin japanese korean italian portuguese arabic russian hindi dutch 英语 日语 法语 德语 韩语 俄语 西班牙语 粤语
programming: programming language code stack framework written 编程 语言 框架 技术栈 | python java javascript typescript kotlin rust golang ruby php swift scala react vue django rails angular spring
database: database db datastore 数据库 | postgres postgresql mysql sqlite mongodb redis oracle mariadb
hosting: cloud host deploy server provider 云 部署 服务器 | aws azure gcp kubernetes heroku
device: computer laptop device console machine hardware 电脑 笔记本 设备 主机 | macbook thinkpad dell pc ps5 xbox switch ipad 联想 平板
system: operating_system os platform 系统 平台 | windows linux macos ubuntu ios android
software: software app tool editor program browser 软件 工具 应用 编辑器 浏览器 | excel photoshop figma vim chrome firefox
brand: brand make model manufacturer 品牌 牌子 型号 | 牌 款
supplier: supplier supply vendor source comes_from 供应商 进货 供货 | 进的
popular: popular bestseller best_seller sells 畅销 卖得 受欢迎 热门 招牌 | selling_out
material: material made_of fabric 材料 材质 | wood oak steel cotton wool leather plastic glass marble 木 棉 不锈钢 皮
clothes: wear clothes outfit 穿 衣服 | dress suit jacket shirt shoe boot coat 裙 西装 外套 鞋
gift: gift present 礼物 送 |
toy: toy 玩具 | teddy doll lego stuffed 积木 娃娃
people: people guest attend attendee participant member invite 人数 客人 宾客 参加 邀请 | of_us 个人 位
insurance: insurance insurer insure policy cover claim 保险 保单 理赔 |
contract: contract lease agreement clause term obligation party dispute 合同 协议 条款 租约 违约 纠纷 |
decision: decide decision agree choose chose pick settle go_with 决定 选 定了 同意 |
reason: why reason cause 为什么 为啥 原因 | because since so_that due_to 因为 由于 为了 for_our
meet: meet met 认识 相识 遇 |
weather: weather forecast temperature 天气 气温 温度 | rain sunny cloudy degree snow wind 雨 晴 多云 度
floor: floor storey level 楼 层 |
seat: seat sit 座位 坐 | window aisle row 靠窗 过道
style: style genre theme type look 风格 类型 题材 主题 | vintage modern minimalist rustic mystery romance fantasy 风 复古 简约 悬疑
animal: animal species creature 动物 | bird bee horse sheep cow goat mouse 鸟 鱼 虫
absent: absent away off_sick 缺席 请假 | sick
funding: fund sponsor grant invest donate charity 资助 赞助 投资 捐 |
remote: remote from_home 远程 居家 |
introduce: introduce recommend refer suggest 介绍 推荐 内推 |
vaccine: vaccine vaccination shot jab 疫苗 打针 |
leave: leave depart set_off 出发 起飞 动身 走 | flight ticket 机票 车票 票
