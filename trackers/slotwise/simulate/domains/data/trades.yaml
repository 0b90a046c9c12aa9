plumber/plumbing:
  about: Book a plumber
  intents: {book plumber/call out: Book a plumber, get quote/estimate: Get a quote}
  follow_ups: {reschedule: Reschedule a visit}
  slots:
    problem/job/fault: {about: What is wrong, values: [leak/drip, blockage/clog, low pressure, no hot water, burst pipe, installation]}
    fixture: {about: Fixture that is affected, multi: true, values: [toilet/loo, sink/basin, shower, bath/bathtub, boiler, radiator, tap/faucet]}
  shared: [urgency, property, weekday, date, time window, address, phone]
  requestable: [call out fee, hourly rate, guarantee]
electrician/electrical:
  about: Book an electrician
  intents: {book electrician/book: Book an electrician}
  follow_ups: {cancel visit: Cancel a visit}
  slots:
    job/work: {about: Work to be done, multi: true, values: [rewiring, new sockets/outlets, lighting, fuse box, car charger, safety inspection, solar panels]}
    customer type/client: {about: Kind of customer, values: [homeowner, tenant/renter, landlord, business]}
  shared: [room, urgency, property, date, time, postcode, customer name, high price]
  requestable: [hourly rate, certificate, availability]
cleaning/cleaners:
  about: Book home cleaning
  intents: {book cleaning/book: Book a cleaner}
  follow_ups: {skip visit: Skip a visit, cancel cleaning: Cancel a cleaning}
  slots:
    clean type/service: {about: Type of clean, values: [regular/standard, deep clean, end of tenancy/move out, after builders]}
    extras/tasks: {about: Extra tasks, multi: true, values: [ironing, oven, windows, fridge, carpets, laundry]}
    bedrooms: {type: integer, unit: bedrooms, about: Number of bedrooms}
    supplies/bring supplies: {type: boolean, about: Whether to bring cleaning supplies}
  shared: [frequency, property, weekday, date, time, hours, address]
  requestable: [hourly rate, cleaner name, cancellation policy]
removals/movers/moving:
  about: Arrange a house move
  intents: {book move/book: Book a move, get quote/quote: Get a quote}
  slots:
    truck/truck size: {about: Size of the truck, values: [small, medium, large]}
    services/help: {about: Help that is needed, multi: true, values: [packing, unpacking, dismantling, storage, rubbish removal]}
    access: {about: Access to the home, values: [ground floor, stairs, lift/elevator]}
    boxes: {type: integer, unit: boxes, about: Number of boxes, values: [5, 90]}
    moving date/date: {type: date, about: Date of the move}
  shared: [property, origin, destination, time, insurance]
  requestable: [quote, crew size, duration]
garage/car repair/mechanic:
  about: Book car servicing and repairs
  intents: {book service/book repair: Book a repair/Book a service}
  follow_ups: {repair status: Check the status of a repair}
  slots:
    work/service type: {about: Work to be done, multi: true, values: [oil change, brakes, tyres/tires, battery, exhaust, clutch, air conditioning, annual inspection, wheel alignment]}
    fuel: {about: Fuel of the car, values: [petrol/gas, diesel, electric, hybrid]}
    while waiting/transport: {about: What the customer does meanwhile, values: [wait on site, courtesy car/loaner, lift home]}
    car model/vehicle: {type: text, about: Make and model of the car}
    registration/plate: {type: text, identifier: true, about: Registration plate}
  shared: [urgency, date, time, phone]
  requestable: [estimate, duration, warranty]
gardening/landscaping:
  about: Book a gardener
  intents: {book gardener/book: Book a gardener, get estimate/quote: Get an estimate}
  slots:
    task/job: {about: Garden work to be done, multi: true, values: [mowing, hedge trimming, weeding, planting, pruning, fencing, paving, leaf clearing]}
    garden/garden size: {about: Size of the garden, values: [small/tiny, medium, large/big]}
    waste removal: {type: boolean, about: Whether to include waste removal}
  shared: [frequency, weekday, date, time window, hours, postcode, price]
  requestable: [hourly rate, equipment, reviews]
device repair/repair shop:
  about: Repair phones and computers
  intents: {book repair/repair: Book a repair}
  follow_ups: {check status: Check the status of a repair}
  slots:
    device/device type: {about: Kind of device, values: [phone/mobile, tablet, laptop, desktop, console, smartwatch]}
    fault/damage: {about: What is broken, multi: true, values: [cracked screen/broken screen, battery, water damage, charging port, keyboard, speaker, overheating]}
    handover/drop off method: {about: How the device reaches the shop, values: [walk in, by post/mail in, courier]}
    model/device model: {type: text, about: Model of the device}
    under warranty/warranty: {type: boolean, about: Whether the device is under warranty}
  shared: [urgency, date, time, email, price]
  requestable: [repair cost, turnaround, shop address]
laundry/dry cleaning:
  about: Collect and clean laundry
  intents: {book collection/schedule pickup: Book a collection}
  follow_ups: {track order: Track an order}
  slots:
    treatment/service: {about: How the laundry is treated, values: [wash and fold, dry clean, ironing/pressing, alterations, stain removal]}
    items/garments: {about: What is being cleaned, multi: true, values: [shirts, suits, dresses, bedding/sheets, curtains, coats, towels]}
    speed/turnaround: {about: How soon it is returned, values: [same day, next day, standard]}
    bags: {type: integer, unit: bags, about: Number of bags}
  shared: [frequency, date, time window, address, notes]
  requestable: [price, return time]
photographer/photo shoots:
  about: Hire a photographer
  intents: {book shoot/hire: Book a photo shoot, find photographer/search: Find a photographer}
  slots:
    shoot/shoot type: {about: Kind of shoot, values: [portrait, headshots, wedding, family, product, newborn, corporate]}
    backdrop/setting: {about: Where the shoot takes place, values: [studio, outdoors, at home, on location]}
    deliverables/package: {about: What the customer receives, multi: true, values: [digital files, prints, album, video, canvas]}
  shared: [tier, city, date, time, hours, high price, people]
  requestable: [price, portfolio, editing time]
