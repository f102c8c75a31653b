title: 智能体改签航班
about: 提示词里大半是工具结果，而最后一次调用要用到第 1 轮的住宿券号。窗口和清除工具结果都把它丢了；精简工具结果留住了它，token 也比 buffer 少。
system: 你是云杉航空的助手，负责帮航班受影响的旅客。所有信息都要用工具查询，预订前先征得同意，回答要简短。今天是2026-05-12。
lanes: [buffer, "window:k=3", "clear_tools:keep=3", digest]
turns:
  - user: 我今晚的航班刚刚取消了！订单号是K7QX2M。
    tools:
      - name: get_booking
        arguments: {reference: K7QX2M}
        result: >-
          {"reference": "K7QX2M", "status": "disrupted", "created_at": "2026-04-02T18:41:07Z",
          "channel": "web", "passengers": [{"passenger_id": "PAX-58213", "name": "唐映秋",
          "type": "adult", "loyalty_tier": "silver", "seat_preference": "aisle",
          "special_assistance": null}], "segments": [{"flight": "ZQ418", "origin": "KWE",
          "destination": "XMN", "departs_at": "2026-05-12T19:40:00+08:00",
          "arrives_at": "2026-05-12T22:15:00+08:00", "cabin": "economy", "fare_family": "standard",
          "checked_bags": 1, "status": "cancelled"}, {"flight": "ZQ419", "origin": "XMN",
          "destination": "KWE", "departs_at": "2026-05-16T17:05:00+08:00",
          "arrives_at": "2026-05-16T19:35:00+08:00", "cabin": "economy", "fare_family": "standard",
          "checked_bags": 1, "status": "confirmed"}], "payment": {"method": "card",
          "total": {"amount": 1144, "currency": "CNY"}, "status": "settled"}}
      - name: get_disruption
        arguments: {flight: ZQ418}
        result: >-
          {"flight": "ZQ418", "status": "cancelled", "cause": "technical",
          "announced_at": "2026-05-12T17:52:00+08:00", "entitlements": [{"type": "rebooking",
          "code": null, "limit": null, "valid_until": "2026-05-19T23:59:00+08:00",
          "transferable": false, "redeemed": false}, {"type": "hotel_voucher", "code": "HV-90417",
          "limit": {"amount": 600, "currency": "CNY"}, "valid_until": "2026-05-13T12:00:00+08:00",
          "transferable": false, "redeemed": false}, {"type": "meal_voucher", "code": "MV-33862",
          "limit": {"amount": 100, "currency": "CNY"}, "valid_until": "2026-05-13T12:00:00+08:00",
          "transferable": false, "redeemed": false}], "checked_bags": {"status": "held_at_origin",
          "follows_rebooking": true}}
    assistant: 很抱歉，是机械故障。您可以免费改签，今晚的住宿和一顿饭也由航空公司承担。
  - user: 我明天中午之前必须到厦门。
    tools:
      - name: search_flights
        arguments: {origin: KWE, destination: XMN, date: "2026-05-13"}
        result: >-
          {"origin": "KWE", "destination": "XMN", "results": [{"offer_id": "OF-71204",
          "flight": "ZQ402", "departs_at": "2026-05-13T06:10:00+08:00",
          "arrives_at": "2026-05-13T11:25:00+08:00", "stops": 1, "via": ["CSX"], "aircraft": "A320",
          "cabin": "economy", "seats_left": 9, "checked_bags": 1, "change_fee": {"amount": 0,
          "currency": "CNY"}, "operated_by": "云杉航空"}, {"offer_id": "OF-71231", "flight": "ZQ410",
          "departs_at": "2026-05-13T08:15:00+08:00", "arrives_at": "2026-05-13T10:50:00+08:00",
          "stops": 0, "via": [], "aircraft": "A320", "cabin": "economy", "seats_left": 4,
          "checked_bags": 1, "change_fee": {"amount": 0, "currency": "CNY"}, "operated_by": "云杉航空"},
          {"offer_id": "OF-71258", "flight": "ZQ436", "departs_at": "2026-05-13T09:30:00+08:00",
          "arrives_at": "2026-05-13T15:05:00+08:00", "stops": 1, "via": ["KWL"], "aircraft": "E190",
          "cabin": "economy", "seats_left": 7, "checked_bags": 1, "change_fee": {"amount": 0,
          "currency": "CNY"}, "operated_by": "云杉航空"}, {"offer_id": "OF-71266", "flight": "ZQ414",
          "departs_at": "2026-05-13T13:20:00+08:00", "arrives_at": "2026-05-13T15:55:00+08:00",
          "stops": 0, "via": [], "aircraft": "A320", "cabin": "economy", "seats_left": 12,
          "checked_bags": 1, "change_fee": {"amount": 0, "currency": "CNY"}, "operated_by": "云杉航空"},
          {"offer_id": "OF-71283", "flight": "ZQ452", "departs_at": "2026-05-13T15:45:00+08:00",
          "arrives_at": "2026-05-13T21:10:00+08:00", "stops": 1, "via": ["CSX"], "aircraft": "E190",
          "cabin": "economy", "seats_left": 15, "checked_bags": 1, "change_fee": {"amount": 0,
          "currency": "CNY"}, "operated_by": "云杉航空"}, {"offer_id": "OF-71297", "flight": "ZQ418",
          "departs_at": "2026-05-13T19:40:00+08:00", "arrives_at": "2026-05-13T22:15:00+08:00",
          "stops": 0, "via": [], "aircraft": "A320", "cabin": "economy", "seats_left": 21,
          "checked_bags": 1, "change_fee": {"amount": 0, "currency": "CNY"},
          "operated_by": "云杉航空"}], "next_page": null}
    assistant: 有两班来得及：06:10那班要中转，08:15那班直飞，10:50落地。
  - user: 要直飞的，座位靠过道。
    tools:
      - name: get_seats
        arguments: {offer_id: OF-71231}
        result: >-
          {"offer_id": "OF-71231", "available": [{"seat": "9B", "position": "middle",
          "cabin": "economy", "extra_legroom": false, "exit_row": false, "reclines": true,
          "fee": {"amount": 0, "currency": "CNY"}}, {"seat": "12F", "position": "window",
          "cabin": "economy", "extra_legroom": true, "exit_row": true, "reclines": true,
          "fee": {"amount": 72, "currency": "CNY"}}, {"seat": "17C", "position": "aisle",
          "cabin": "economy", "extra_legroom": false, "exit_row": false, "reclines": true,
          "fee": {"amount": 0, "currency": "CNY"}}, {"seat": "30D", "position": "aisle",
          "cabin": "economy", "extra_legroom": false, "exit_row": false, "reclines": false,
          "fee": {"amount": 0, "currency": "CNY"}}]}
      - name: rebook
        arguments: {reference: K7QX2M, offer_id: OF-71231, seat: "17C"}
        result: >-
          {"reference": "K7QX2M", "status": "confirmed", "segment": {"flight": "ZQ410",
          "departs_at": "2026-05-13T08:15:00+08:00", "arrives_at": "2026-05-13T10:50:00+08:00",
          "seat": "17C", "terminal": "3", "boarding_closes_at": "2026-05-13T07:55:00+08:00"},
          "charged": {"amount": 0, "currency": "CNY"}, "checked_bags": {"status": "retagged"},
          "boarding_pass": "sent_to_app"}
    assistant: 改好了，座位是17C，登机牌已经发到您的手机上。
  - user: 我托运的箱子怎么办？
    assistant: 箱子留在机场，明天跟着新航班走。
  - user: 那今晚得在附近找个地方住。
    tools:
      - name: search_hotels
        arguments: {airport: KWE, night: "2026-05-12"}
        result: >-
          {"airport": "KWE", "results": [{"hotel_id": "HT-20561", "name": "云栖酒店", "stars": 3,
          "distance_km": 0.4, "guest_rating": 7.1, "lowest_rate": {"amount": 472,
          "currency": "CNY"}, "shuttle": false, "breakfast_included": false,
          "reception_24_hours": true, "accepts_airline_vouchers": true}, {"hotel_id": "HT-20578",
          "name": "青岩客舍", "stars": 4, "distance_km": 2.8, "guest_rating": 8.9,
          "lowest_rate": {"amount": 556, "currency": "CNY"}, "shuttle": true,
          "breakfast_included": true, "reception_24_hours": true, "accepts_airline_vouchers": true},
          {"hotel_id": "HT-20583", "name": "航程大酒店", "stars": 5, "distance_km": 0.2,
          "guest_rating": 9.2, "lowest_rate": {"amount": 980, "currency": "CNY"}, "shuttle": false,
          "breakfast_included": true, "reception_24_hours": true,
          "accepts_airline_vouchers": false}, {"hotel_id": "HT-20594", "name": "南明小筑", "stars": 3,
          "distance_km": 6.5, "guest_rating": 8.4, "lowest_rate": {"amount": 368,
          "currency": "CNY"}, "shuttle": false, "breakfast_included": true,
          "reception_24_hours": true, "accepts_airline_vouchers": false}, {"hotel_id": "HT-20607",
          "name": "林城驿站", "stars": 3, "distance_km": 4.1, "guest_rating": 7.6,
          "lowest_rate": {"amount": 416, "currency": "CNY"}, "shuttle": true,
          "breakfast_included": false, "reception_24_hours": true,
          "accepts_airline_vouchers": true}, {"hotel_id": "HT-20612", "name": "黔山宾馆", "stars": 4,
          "distance_km": 9.3, "guest_rating": 8.1, "lowest_rate": {"amount": 508,
          "currency": "CNY"}, "shuttle": true, "breakfast_included": true,
          "reception_24_hours": true, "accepts_airline_vouchers": true}], "next_page": null}
    assistant: 航空公司能报销的几家里，青岩客舍评分最高，有接驳车，还含早餐。
  - user: 有安静点的房间吗？早上七点前能回到机场吗？
    tools:
      - name: get_rooms
        arguments: {hotel_id: HT-20578}
        result: >-
          {"hotel_id": "HT-20578", "rooms": [{"rate_id": "RT-64019", "room": "单人间", "faces": "马路",
          "size_m2": 16, "price": {"amount": 556, "currency": "CNY"}, "taxes_included": true,
          "breakfast_included": true, "refundable": false, "rooms_left": 3}, {"rate_id": "RT-64025",
          "room": "大床房", "faces": "花园", "size_m2": 22, "price": {"amount": 592, "currency": "CNY"},
          "taxes_included": true, "breakfast_included": true, "refundable": false, "rooms_left": 2},
          {"rate_id": "RT-64033", "room": "双床房", "faces": "马路", "size_m2": 24,
          "price": {"amount": 624, "currency": "CNY"}, "taxes_included": true,
          "breakfast_included": true, "refundable": false, "rooms_left": 5}, {"rate_id": "RT-64047",
          "room": "套房", "faces": "花园", "size_m2": 38, "price": {"amount": 840, "currency": "CNY"},
          "taxes_included": true, "breakfast_included": true, "refundable": false,
          "rooms_left": 1}]}
      - name: get_shuttle
        arguments: {hotel_id: HT-20578}
        result: >-
          {"hotel_id": "HT-20578", "price": {"amount": 0, "currency": "CNY"},
          "booking_required": false, "departures": [{"from": "terminal_3", "to": "hotel",
          "leaves_at": "2026-05-12T19:00:00+08:00", "minutes": 8, "step_free": true},
          {"from": "terminal_3", "to": "hotel", "leaves_at": "2026-05-12T19:30:00+08:00",
          "minutes": 8, "step_free": true}, {"from": "terminal_3", "to": "hotel",
          "leaves_at": "2026-05-12T20:00:00+08:00", "minutes": 8, "step_free": true},
          {"from": "hotel", "to": "terminal_3", "leaves_at": "2026-05-13T06:00:00+08:00",
          "minutes": 8, "step_free": true}, {"from": "hotel", "to": "terminal_3",
          "leaves_at": "2026-05-13T06:30:00+08:00", "minutes": 8, "step_free": true},
          {"from": "hotel", "to": "terminal_3", "leaves_at": "2026-05-13T07:00:00+08:00",
          "minutes": 8, "step_free": true}]}
    assistant: 有一间朝花园的大床房，刚好在额度以内。早上坐06:30的接驳车就来得及。
  - user: 就订这间，费用记在航空公司账上。
    tools:
      - name: book_hotel
        arguments: {rate_id: RT-64025, voucher: HV-90417}
        result: >-
          {"confirmation": "LH-48820", "status": "confirmed", "guest": "唐映秋",
          "check_in": "2026-05-12", "check_out": "2026-05-13", "paid_by_voucher": {"amount": 592,
          "currency": "CNY"}, "due_at_hotel": {"amount": 0, "currency": "CNY"}}
    assistant: 订好了，您不用付钱，确认号是LH-48820。今晚好好休息！
