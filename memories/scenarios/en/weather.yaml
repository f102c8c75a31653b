title: A weather assistant
about: “And the day after?” names no city. Lanes that still hold it call the tool; the one-turn window has to ask. The forecasts are sample data.
system: You are a weather assistant. Use the tool for every forecast.
toolkit: weather
lanes: [buffer, "window:k=1", "window:k=3"]
turns:
  - user: What's the weather in Lisbon today?
    tools:
      - name: get_weather
        arguments: {city: Lisbon, day: today}
        result: "Lisbon, today: sunny, 24 °C (sample data)"
    assistant: Sunny, and 24 °C.
  - user: And tomorrow?
    tools:
      - name: get_weather
        arguments: {city: Lisbon, day: tomorrow}
        result: "Lisbon, tomorrow: cloudy, 21 °C (sample data)"
    assistant: Cloudy, and 21 °C.
  - user: Will I need a jacket tomorrow?
    assistant: A light one, for the evening.
  - user: And the day after?
facts:
  - {question: "Which city are we talking about?", answer: Lisbon, turn: 1}
