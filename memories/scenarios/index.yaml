scenarios:
  - name-and-pet
  - support-call
  - meeting
  - real-summary
  - changing-plan
  - follow-up
  - camper-van
  - cancelled-flight
  - next-week
  - long-chat
  - key-words
  - marathon
  - weeks-apart
  - moving-house
  - road-trip
  - weather

# A link to the first lesson opens the second.
merged_lessons:
  window-edge: tokens-not-turns

small_talk:
  en:
    - [Lovely light outside at the moment., A good excuse to look up from the screen.]
    - [Why do onions make people cry?, Cutting them releases a gas that stings the eyes.]
    - ["Ha, good to know.", Chilling them first helps a little.]
    - [Do fish ever sleep?, "They rest, though most have no eyelids to close."]
    - [Time really flies lately., It does that when the days are full.]
    - [Any tip for a messy desk?, Clear just the corner nearest your hand.]
    - [That sounds doable., Small steps usually are.]
    - [Why is the sea salty?, Rivers keep washing minerals into it from the rocks.]
    - [Tell me something odd about octopuses., They can taste things with their arms.]
    - [Nature is strange., And it rarely repeats itself.]
    - [Is it bad to crack your knuckles?, There is little evidence of any harm.]
    - [Why do old books smell so nice?, The paper slowly gives off a hint of vanilla.]
    - ["Huh, never thought about that.", Libraries are full of quiet chemistry.]
    - [How do bees find their way back?, They steer by the sun and by landmarks.]
    - [Clever little things., They even dance directions to each other.]
    - [Why is yawning contagious?, "Nobody is sure, but it seems tied to empathy."]
    - [Now you've made me yawn., Even reading about it can do that.]
    - [What makes bread rise?, "Yeast gives off gas, and the dough traps it."]
    - [Can plants hear anything?, "Some react to vibrations, in their own slow way."]
    - ["Well, that was a nice detour.", Detours are half the fun.]
  zh:
    - [外面的光线真不错。, 正好让眼睛歇一歇。]
    - [切洋葱为什么会流眼泪？, 切开后会散出刺激眼睛的气体。]
    - [哈哈，原来如此。, 先冷藏一会儿会好些。]
    - [鱼会睡觉吗？, 会休息，只是大多没有眼皮。]
    - [日子过得真快。, 忙起来就是这样。]
    - [桌子太乱怎么办？, 先收拾手边那个角落。]
    - [听起来不难。, 小事最容易开头。]
    - [海水为什么是咸的？, 河流不断把岩石里的矿物质带进海里。]
    - [章鱼有什么稀奇的地方吗？, 它们能用腕足尝味道。]
    - [大自然真奇妙。, 而且很少重样。]
    - [掰手指关节有害吗？, 目前没什么证据说有害。]
    - [旧书为什么有股香味？, 纸张会慢慢散出类似香草的气味。]
    - [这个还真没想过。, 图书馆里藏着不少化学。]
    - [蜜蜂怎么认路？, 靠太阳的方向和沿途的标志。]
    - [真是聪明的小家伙。, 它们还会跳舞给同伴指路。]
    - [打哈欠为什么会传染？, 还没有定论，可能和共情有关。]
    - [说得人都困了。, 光是看到这个词就管用。]
    - [面团为什么会发起来？, 酵母产生气体，被面筋兜住了。]
    - [植物能听见声音吗？, 有些会对振动作出反应。]
    - [闲聊一下也挺好。, 随时奉陪。]
