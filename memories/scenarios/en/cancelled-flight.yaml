title: An agent rebooks a cancelled flight
about: Tool results fill the prompt, and the last call needs a voucher code from turn 1. The window and the clearing lose it; the digest keeps it in fewer tokens than the buffer.
system: You help Tern Air's passengers when a flight is disrupted. Look everything up with the tools, ask before you book, and keep your replies short. Today is 2026-05-12.
lanes: [buffer, "window:k=3", "clear_tools:keep=3", digest]
turns:
  - user: My flight tonight has just been cancelled! The booking is K7QX2M.
    tools:
      - name: get_booking
        arguments: {reference: K7QX2M}
        result: >-
          {"reference": "K7QX2M", "status": "disrupted", "created_at": "2026-04-02T18:41:07Z",
          "channel": "web", "passengers": [{"passenger_id": "PAX-58213", "name": "Ilse Varga",
          "type": "adult", "loyalty_tier": "silver", "seat_preference": "aisle",
          "special_assistance": null}], "segments": [{"flight": "ZQ418", "origin": "VIE",
          "destination": "BGO", "departs_at": "2026-05-12T19:40:00+02:00",
          "arrives_at": "2026-05-12T22:15:00+02:00", "cabin": "economy", "fare_family": "standard",
          "checked_bags": 1, "status": "cancelled"}, {"flight": "ZQ419", "origin": "BGO",
          "destination": "VIE", "departs_at": "2026-05-16T17:05:00+02:00",
          "arrives_at": "2026-05-16T19:35:00+02:00", "cabin": "economy", "fare_family": "standard",
          "checked_bags": 1, "status": "confirmed"}], "payment": {"method": "card",
          "total": {"amount": 286, "currency": "EUR"}, "status": "settled"}}
      - name: get_disruption
        arguments: {flight: ZQ418}
        result: >-
          {"flight": "ZQ418", "status": "cancelled", "cause": "technical",
          "announced_at": "2026-05-12T17:52:00+02:00", "entitlements": [{"type": "rebooking",
          "code": null, "limit": null, "valid_until": "2026-05-19T23:59:00+02:00",
          "transferable": false, "redeemed": false}, {"type": "hotel_voucher", "code": "HV-90417",
          "limit": {"amount": 150, "currency": "EUR"}, "valid_until": "2026-05-13T12:00:00+02:00",
          "transferable": false, "redeemed": false}, {"type": "meal_voucher", "code": "MV-33862",
          "limit": {"amount": 25, "currency": "EUR"}, "valid_until": "2026-05-13T12:00:00+02:00",
          "transferable": false, "redeemed": false}], "checked_bags": {"status": "held_at_origin",
          "follows_rebooking": true}}
    assistant: I'm sorry. It was a technical fault, so you can change flights for free, and the airline will pay for a hotel and a meal.
  - user: I have to be in Bergen by noon tomorrow.
    tools:
      - name: search_flights
        arguments: {origin: VIE, destination: BGO, date: "2026-05-13"}
        result: >-
          {"origin": "VIE", "destination": "BGO", "results": [{"offer_id": "OF-71204",
          "flight": "ZQ402", "departs_at": "2026-05-13T06:10:00+02:00",
          "arrives_at": "2026-05-13T11:25:00+02:00", "stops": 1, "via": ["CPH"], "aircraft": "A320",
          "cabin": "economy", "seats_left": 9, "checked_bags": 1, "change_fee": {"amount": 0,
          "currency": "EUR"}, "operated_by": "Tern Air"}, {"offer_id": "OF-71231",
          "flight": "ZQ410", "departs_at": "2026-05-13T08:15:00+02:00",
          "arrives_at": "2026-05-13T10:50:00+02:00", "stops": 0, "via": [], "aircraft": "A320",
          "cabin": "economy", "seats_left": 4, "checked_bags": 1, "change_fee": {"amount": 0,
          "currency": "EUR"}, "operated_by": "Tern Air"}, {"offer_id": "OF-71258",
          "flight": "ZQ436", "departs_at": "2026-05-13T09:30:00+02:00",
          "arrives_at": "2026-05-13T15:05:00+02:00", "stops": 1, "via": ["HAM"], "aircraft": "E190",
          "cabin": "economy", "seats_left": 7, "checked_bags": 1, "change_fee": {"amount": 0,
          "currency": "EUR"}, "operated_by": "Tern Air"}, {"offer_id": "OF-71266",
          "flight": "ZQ414", "departs_at": "2026-05-13T13:20:00+02:00",
          "arrives_at": "2026-05-13T15:55:00+02:00", "stops": 0, "via": [], "aircraft": "A320",
          "cabin": "economy", "seats_left": 12, "checked_bags": 1, "change_fee": {"amount": 0,
          "currency": "EUR"}, "operated_by": "Tern Air"}, {"offer_id": "OF-71283",
          "flight": "ZQ452", "departs_at": "2026-05-13T15:45:00+02:00",
          "arrives_at": "2026-05-13T21:10:00+02:00", "stops": 1, "via": ["CPH"], "aircraft": "E190",
          "cabin": "economy", "seats_left": 15, "checked_bags": 1, "change_fee": {"amount": 0,
          "currency": "EUR"}, "operated_by": "Tern Air"}, {"offer_id": "OF-71297",
          "flight": "ZQ418", "departs_at": "2026-05-13T19:40:00+02:00",
          "arrives_at": "2026-05-13T22:15:00+02:00", "stops": 0, "via": [], "aircraft": "A320",
          "cabin": "economy", "seats_left": 21, "checked_bags": 1, "change_fee": {"amount": 0,
          "currency": "EUR"}, "operated_by": "Tern Air"}], "next_page": null}
    assistant: Two flights get there in time. One leaves at 06:10 with a change, and a direct one leaves at 08:15 and lands at 10:50.
  - user: The direct one, please, with an aisle seat.
    tools:
      - name: get_seats
        arguments: {offer_id: OF-71231}
        result: >-
          {"offer_id": "OF-71231", "available": [{"seat": "9B", "position": "middle",
          "cabin": "economy", "extra_legroom": false, "exit_row": false, "reclines": true,
          "fee": {"amount": 0, "currency": "EUR"}}, {"seat": "12F", "position": "window",
          "cabin": "economy", "extra_legroom": true, "exit_row": true, "reclines": true,
          "fee": {"amount": 18, "currency": "EUR"}}, {"seat": "17C", "position": "aisle",
          "cabin": "economy", "extra_legroom": false, "exit_row": false, "reclines": true,
          "fee": {"amount": 0, "currency": "EUR"}}, {"seat": "30D", "position": "aisle",
          "cabin": "economy", "extra_legroom": false, "exit_row": false, "reclines": false,
          "fee": {"amount": 0, "currency": "EUR"}}]}
      - name: rebook
        arguments: {reference: K7QX2M, offer_id: OF-71231, seat: "17C"}
        result: >-
          {"reference": "K7QX2M", "status": "confirmed", "segment": {"flight": "ZQ410",
          "departs_at": "2026-05-13T08:15:00+02:00", "arrives_at": "2026-05-13T10:50:00+02:00",
          "seat": "17C", "terminal": "3", "boarding_closes_at": "2026-05-13T07:55:00+02:00"},
          "charged": {"amount": 0, "currency": "EUR"}, "checked_bags": {"status": "retagged"},
          "boarding_pass": "sent_to_app"}
    assistant: Done. You're in seat 17C, and the boarding pass is in your app.
  - user: What happens to my suitcase?
    assistant: It stays at the airport and goes on your new flight.
  - user: Now I need somewhere to sleep, close by.
    tools:
      - name: search_hotels
        arguments: {airport: VIE, night: "2026-05-12"}
        result: >-
          {"airport": "VIE", "results": [{"hotel_id": "HT-20561", "name": "Runway Lodge",
          "stars": 3, "distance_km": 0.4, "guest_rating": 7.1, "lowest_rate": {"amount": 118,
          "currency": "EUR"}, "shuttle": false, "breakfast_included": false,
          "reception_24_hours": true, "accepts_airline_vouchers": true}, {"hotel_id": "HT-20578",
          "name": "Hotel Lindenhof", "stars": 4, "distance_km": 2.8, "guest_rating": 8.9,
          "lowest_rate": {"amount": 139, "currency": "EUR"}, "shuttle": true,
          "breakfast_included": true, "reception_24_hours": true, "accepts_airline_vouchers": true},
          {"hotel_id": "HT-20583", "name": "The Aviator", "stars": 5, "distance_km": 0.2,
          "guest_rating": 9.2, "lowest_rate": {"amount": 245, "currency": "EUR"}, "shuttle": false,
          "breakfast_included": true, "reception_24_hours": true,
          "accepts_airline_vouchers": false}, {"hotel_id": "HT-20594", "name": "Gasthof Auwald",
          "stars": 3, "distance_km": 6.5, "guest_rating": 8.4, "lowest_rate": {"amount": 92,
          "currency": "EUR"}, "shuttle": false, "breakfast_included": true,
          "reception_24_hours": true, "accepts_airline_vouchers": false}, {"hotel_id": "HT-20607",
          "name": "Parkside Inn", "stars": 3, "distance_km": 4.1, "guest_rating": 7.6,
          "lowest_rate": {"amount": 104, "currency": "EUR"}, "shuttle": true,
          "breakfast_included": false, "reception_24_hours": true,
          "accepts_airline_vouchers": true}, {"hotel_id": "HT-20612", "name": "Hotel Meridiana",
          "stars": 4, "distance_km": 9.3, "guest_rating": 8.1, "lowest_rate": {"amount": 127,
          "currency": "EUR"}, "shuttle": true, "breakfast_included": true,
          "reception_24_hours": true, "accepts_airline_vouchers": true}], "next_page": null}
    assistant: Hotel Lindenhof is the best rated of those that the airline pays for. It has a shuttle, and breakfast is included.
  - user: Do they have a quiet room? And can I get back here by seven?
    tools:
      - name: get_rooms
        arguments: {hotel_id: HT-20578}
        result: >-
          {"hotel_id": "HT-20578", "rooms": [{"rate_id": "RT-64019", "room": "single",
          "faces": "street", "size_m2": 16, "price": {"amount": 139, "currency": "EUR"},
          "taxes_included": true, "breakfast_included": true, "refundable": false, "rooms_left": 3},
          {"rate_id": "RT-64025", "room": "double", "faces": "garden", "size_m2": 22,
          "price": {"amount": 148, "currency": "EUR"}, "taxes_included": true,
          "breakfast_included": true, "refundable": false, "rooms_left": 2}, {"rate_id": "RT-64033",
          "room": "twin", "faces": "street", "size_m2": 24, "price": {"amount": 156,
          "currency": "EUR"}, "taxes_included": true, "breakfast_included": true,
          "refundable": false, "rooms_left": 5}, {"rate_id": "RT-64047", "room": "suite",
          "faces": "garden", "size_m2": 38, "price": {"amount": 210, "currency": "EUR"},
          "taxes_included": true, "breakfast_included": true, "refundable": false,
          "rooms_left": 1}]}
      - name: get_shuttle
        arguments: {hotel_id: HT-20578}
        result: >-
          {"hotel_id": "HT-20578", "price": {"amount": 0, "currency": "EUR"},
          "booking_required": false, "departures": [{"from": "terminal_3", "to": "hotel",
          "leaves_at": "2026-05-12T19:00:00+02:00", "minutes": 8, "step_free": true},
          {"from": "terminal_3", "to": "hotel", "leaves_at": "2026-05-12T19:30:00+02:00",
          "minutes": 8, "step_free": true}, {"from": "terminal_3", "to": "hotel",
          "leaves_at": "2026-05-12T20:00:00+02:00", "minutes": 8, "step_free": true},
          {"from": "hotel", "to": "terminal_3", "leaves_at": "2026-05-13T06:00:00+02:00",
          "minutes": 8, "step_free": true}, {"from": "hotel", "to": "terminal_3",
          "leaves_at": "2026-05-13T06:30:00+02:00", "minutes": 8, "step_free": true},
          {"from": "hotel", "to": "terminal_3", "leaves_at": "2026-05-13T07:00:00+02:00",
          "minutes": 8, "step_free": true}]}
    assistant: There's a double facing the garden, just within your allowance. The 06:30 shuttle gets you back in time.
  - user: Book it, and charge it to the airline.
    tools:
      - name: book_hotel
        arguments: {rate_id: RT-64025, voucher: HV-90417}
        result: >-
          {"confirmation": "LH-48820", "status": "confirmed", "guest": "Ilse Varga",
          "check_in": "2026-05-12", "check_out": "2026-05-13", "paid_by_voucher": {"amount": 148,
          "currency": "EUR"}, "due_at_hotel": {"amount": 0, "currency": "EUR"}}
    assistant: It's booked, with nothing to pay. Your confirmation is LH-48820. Sleep well!
