title: 天气助手
about: “那后天呢？”没有提到城市。还记得城市的通道会调用工具，只留一轮的窗口只好反问。天气都是示例数据。
system: 你是天气助手。每次查天气都要使用工具。
toolkit: weather
lanes: [buffer, "window:k=1", "window:k=3"]
turns:
  - user: 杭州今天天气怎么样？
    tools:
      - name: get_weather
        arguments: {city: 杭州, day: today}
        result: 杭州今天：晴，22 °C（示例数据）
    assistant: 晴，22 °C。
  - user: 明天呢？
    tools:
      - name: get_weather
        arguments: {city: 杭州, day: tomorrow}
        result: 杭州明天：多云，20 °C（示例数据）
    assistant: 多云，20 °C。
  - user: 明天需要带外套吗？
    assistant: 带件薄的，晚上穿。
  - user: 那后天呢？
facts:
  - {question: 我们在说哪个城市？, answer: 杭州, turn: 1}
