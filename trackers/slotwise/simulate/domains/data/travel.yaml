hotel/hotels/lodging:
  about: Find and reserve hotel rooms
  intents: {find hotel/search: Find a hotel, book room/reserve: Book a room}
  follow_ups: {cancel booking: Cancel a booking}
  slots:
    lodging type/type: {about: Kind of accommodation, values: [hotel, guesthouse/guest house, hostel, resort, motel, bed and breakfast/b&b]}
    room type/room: {about: Type of room, values: [single, double, twin, suite, family room, dorm]}
    amenities/facilities: {about: Facilities that it offers, multi: true, values: [pool/swimming pool, gym, spa, wifi/internet, air conditioning/aircon, breakfast, sea view, airport shuttle]}
    stars/star rating: {about: Star rating of the hotel, values: [2, 3, 4, 5]}
    hotel name/name: {type: text, about: Name of the hotel, values: [The Grand, Hotel Aurora, Seaview Lodge, Park Inn, The Old Mill, Casa Blanca, Harbour House, Kings Arms, Maple Court, The Linden]}
    check in/check in date/arrival: {type: date, identifier: true, about: Date of check-in/Day of arrival}
    nights/length of stay: {type: integer, unit: nights, about: Number of nights}
  shared: [area, price level, city, people, price, parking]
  requestable: [address, phone, price per night, check out time]
flights/flight/airline:
  about: Search for and book flights
  intents: {search flights/find flight: Search for a flight, book flight/buy ticket: Book a flight}
  follow_ups: {check in: Check in for a flight, cancel flight: Cancel a flight}
  slots:
    cabin/class: {about: Cabin class, values: [economy/coach, premium economy, business, first]}
    airline/carrier: {about: Airline to fly with, multi: true, values: [lufthansa, delta, emirates, klm, qantas, ryanair, air france, united, british airways]}
    seat/seat preference: {about: Position of the seat, values: [window, aisle, middle, extra legroom]}
    stops: {about: Stops on the way, values: [direct/nonstop, one stop, two stops]}
    departure date/outbound date: {type: date, about: Date of departure}
    return date/inbound date: {type: date, about: Date of the return flight}
    passengers/travellers: {type: integer, about: Number of passengers}
  shared: [origin, destination, daypart, high price]
  requestable: [fare, flight number, baggage allowance, duration]
car hire/car rental/rental cars:
  about: Rent a car
  intents: {find rental/search: Find a rental car, reserve car/book: Reserve a car}
  follow_ups: {extend rental: Extend a rental}
  slots:
    car class/vehicle type: {about: Class of the car, values: [economy, compact, full size, suv, van, convertible, luxury]}
    transmission: {about: Type of gearbox, values: [manual, automatic]}
    extras/add-ons: {about: Extras to add, multi: true, values: [child seat, sat nav/gps, snow chains, roof rack, second driver]}
    pickup point/pickup: {about: Where to collect the car, values: [airport, city centre/downtown, ferry port, hotel]}
  shared: [city, start date, end date, time, insurance, price, age]
  requestable: [daily rate, deposit, mileage limit]
taxi/cab/ride:
  about: Book a taxi
  intents: {book taxi/get ride: Book a taxi/Order a ride}
  follow_ups: {cancel ride: Cancel a ride}
  slots:
    vehicle/ride type: {about: Type of ride, values: [standard/regular, executive, minibus, shared/pool, electric]}
    luggage: {about: What the passenger carries, values: [hand luggage, suitcases, skis, pushchair/stroller]}
    pickup/pickup address: {type: text, about: Address to pick up from}
    drop off/destination: {type: text, about: Destination of the ride}
    pickup time/leave at: {type: time, about: Time of the pickup}
    passengers/riders: {type: integer, about: Number of passengers}
  shared: [daypart, date, phone, wheelchair access]
  requestable: [fare, driver name, number plate, waiting time]
ferry/ferries:
  about: Book ferry crossings
  intents: {find crossing/timetable: Find a crossing, book crossing/buy ticket: Book a crossing}
  slots:
    ticket/ticket type: {about: Type of ticket, values: [one way/single, return/round trip, day return, open return]}
    vehicle/travelling with: {about: Vehicle to take on board, values: [on foot/foot passenger, car, motorbike/motorcycle, camper van, bicycle]}
    accommodation/berth: {about: Accommodation on board, values: [deck, reclining seat, inside cabin, outside cabin, lounge]}
    departure time/sailing time: {type: time, range: true, about: Time of departure}
  shared: [origin, destination, date, people, daypart]
  requestable: [fare, crossing time, terminal]
holidays/vacations/packages:
  about: Plan a package holiday
  intents: {find holiday/explore: Find a holiday, book holiday/book: Book a holiday}
  slots:
    holiday type/trip type: {about: Kind of holiday, multi: true, values: [beach/seaside, city break, skiing/ski, cruise, hiking/walking, road trip, wellness]}
    region/continent: {about: Part of the world, multi: true, values: [europe, caribbean, southeast asia, north america, south america, africa, middle east, scandinavia]}
    board/meal plan: {about: Meals that are included, values: [all inclusive, half board, full board, self catering, breakfast only]}
    month: {about: Month of travel, replaced_by: date, multi: true, values: [january/jan, february/feb, march, april, may, june, july, august, september/sept, october, november, december]}
    adults: {type: integer, about: Number of adults}
    children/kids: {type: integer, about: Number of children}
  shared: [price level, start date, high price, origin]
  requestable: [total price, weather, visa requirements]
campsite/campground:
  about: Reserve a pitch at a campsite
  intents: {reserve pitch/book: Reserve a pitch, check availability/search: Check availability}
  slots:
    pitch/pitch type: {about: Type of pitch, values: [tent, caravan, motorhome/rv, cabin, yurt, treehouse]}
    setting/landscape: {about: Surroundings of the site, multi: true, values: [forest/woods, lakeside, coast, mountains, meadow]}
    facilities: {about: Facilities on the site, multi: true, values: [showers, electric hookup, fire pit, laundry, playground, shop]}
    nights: {type: integer, unit: nights, about: Number of nights}
  shared: [start date, people, price, customer name, price level]
  requestable: [nightly rate, directions, quiet hours]
tours/sightseeing/attractions:
  about: Find sights and guided tours
  intents: {find attraction/explore: Find an attraction, book tour/book: Book a tour}
  slots:
    attraction/attraction type: {about: Kind of attraction, multi: true, values: [museum, gallery, castle, park/gardens, cathedral/church, market, viewpoint, theme park]}
    tour type/transport: {about: How the tour gets around, values: [walking/on foot, bus, boat, bike/cycling, segway]}
    group/group type: {about: Who else is on the tour, values: [private, small group, self guided]}
    tickets: {type: integer, unit: tickets, about: Number of tickets}
  shared: [area, language, city, date, time, wheelchair access]
  requestable: [entrance fee, meeting point, opening hours, address]
car park/parking:
  about: Reserve a parking space
  intents: {reserve space/book: Reserve a parking space}
  follow_ups: {cancel reservation: Cancel a reservation}
  slots:
    parking type/product: {about: Type of parking, values: [short stay, long stay, valet/meet and greet, park and ride]}
    space/bay: {about: Kind of space, values: [covered/indoor, open air, charging bay, oversize]}
    terminal: {about: Airport terminal, values: [north terminal, south terminal, international, domestic]}
    registration/number plate: {type: text, identifier: true, about: Registration plate of the car}
  shared: [start date, end date, time, price]
  requestable: [price, height limit, shuttle times]
