returns/order support:
  about: Return or exchange an order
  intents: {return item/start return: Return an item, exchange item/exchange: Exchange an item}
  follow_ups: {track return: Track a return}
  slots:
    reason/return reason: {about: Why the item is returned, values: [too small, too big/too large, damaged/broken, wrong item, arrived late, changed mind, not as described]}
    resolution/outcome: {about: What the customer wants, values: [refund/money back, replacement, store credit/voucher, repair]}
    return method/method: {about: How the item is sent back, values: [drop off, home collection, post/mail, in store]}
    purchase date/order date: {type: date, about: Date of the purchase}
    opened: {type: boolean, about: Whether the package is opened}
  shared: [order number, email, quantity, postcode]
  requestable: [return deadline, label, status]
helpdesk/it support:
  about: Report a problem to IT support
  intents: {open ticket/report problem: Report a problem/Open a ticket, request access/access: Request access}
  follow_ups: {ticket status: Check the status of a ticket}
  slots:
    category/issue type: {about: What the problem concerns, values: [password/login, vpn, printer, wifi/network, software, hardware, shared drive]}
    os/platform: {about: Operating system, values: [windows, mac/macos, linux, android, ios]}
    team/department: {about: Department of the employee, values: [sales, finance/accounts, marketing, engineering, legal, hr/human resources]}
    impact/affected: {about: Who is affected, values: [just me, my team, whole office]}
    error code: {type: text, about: Error code on the screen, values: [E404, 0x80070005, ERR-17, 503, AUTH-9, E1102, 0xC004, NET-42, 691, P0300]}
  shared: [urgency, email, time window, customer name]
  requestable: [ticket number, response time, assignee]
broadband/internet provider:
  about: Order home broadband
  intents: {find plan/compare plans: Find a broadband plan, book installation/install: Book an installation}
  slots:
    connection/technology: {about: Type of connection, values: [fibre/fiber, cable, dsl, satellite, 5g]}
    contract/term: {about: Length of the contract, values: [rolling/no contract, one year/12 months, two years/24 months]}
    bundle/add-ons: {about: Services to add, multi: true, values: [tv, landline, mobile, static ip, mesh wifi]}
    speed: {type: integer, range: true, unit: Mbps, about: Download speed in Mbps, values: [30, 1000]}
    monthly price/monthly cost: {type: number, range: true, unit: currency, about: Price a month, values: [15, 90]}
  shared: [tier, postcode, date, time window]
  requestable: [setup fee, upload speed, router]
insurance/insurance quotes:
  about: Get insurance quotes
  intents: {get quote/quote: Get a quote, renew policy/renew: Renew a policy}
  slots:
    policy/insurance type: {about: What is insured, values: [home/house, car/motor, travel, life, health, contents, gadget]}
    cover/coverage: {about: Level of cover, values: [basic, standard, comprehensive/full]}
    options/riders: {about: Optional cover, multi: true, values: [accidental damage, legal expenses, breakdown, theft, flood]}
    excess/deductible: {type: number, unit: currency, about: Amount of the excess, values: [50, 1000]}
    policy number: {type: text, identifier: true, about: Number of the policy}
  shared: [start date, age, postcode, property]
  requestable: [premium, exclusions, claim limit]
energy/utilities:
  about: Manage gas and electricity supply
  intents: {switch tariff/change plan: Switch the tariff, submit reading/meter reading: Submit a meter reading}
  slots:
    supply/utility: {about: What is supplied, multi: true, values: [electricity/power, gas, water]}
    tariff/plan: {about: Type of tariff, values: [fixed, variable, green/renewable, night saver]}
    meter/meter type: {about: Type of meter, values: [smart, digital, dial]}
    reading/meter reading: {type: integer, about: Reading on the meter, values: [1000, 90000]}
    account number: {type: text, identifier: true, about: Number of the customer's account}
  shared: [property, start date, address]
  requestable: [unit rate, standing charge, exit fee]
parcels/courier/shipping:
  about: Send parcels
  intents: {send parcel/ship: Send a parcel, get rate/quote: Get a shipping rate}
  follow_ups: {track parcel: Track a parcel}
  slots:
    package/package type: {about: Kind of package, values: [envelope/letter, small box, large box, tube, pallet]}
    speed/service level: {about: Speed of delivery, values: [economy, standard, next day/overnight, same day]}
    contents: {about: What is inside, multi: true, values: [documents/papers, clothes, electronics, books, glassware, food]}
    weight: {type: number, unit: kg, about: Weight in kg, values: [1, 30]}
    signature/signed for: {type: boolean, about: Whether a signature is required}
  shared: [origin, destination, date, insurance]
  requestable: [cost, tracking number, size limit]
council/city services:
  about: Report problems in the street
  intents: {report issue/report: Report an issue, book collection/bulky waste: Book a waste collection}
  slots:
    issue/problem type: {about: Kind of problem, values: [pothole, graffiti, street light, missed bin, noise, fallen tree, blocked drain, illegal parking]}
    waste/waste type: {about: Waste to collect, multi: true, values: [furniture, mattress, garden waste, appliances, rubble, cardboard]}
  shared: [neighbourhood, urgency, address, date, customer name, phone]
  requestable: [case number, collection day, office hours]
