furniture/furniture store:
  about: Shop for furniture
  shop: true
  intents: {find furniture/browse: Find furniture, order furniture/buy: Order a piece of furniture}
  slots:
    item/furniture type/category: {about: Kind of furniture, multi: true, values: [sofa/couch, armchair, dining table, desk, bed, wardrobe/closet, bookcase/bookshelf, coffee table, stool, chest of drawers/dresser]}
    material/finish: {about: Main material, multi: true, values: [oak, pine, walnut, metal, glass, rattan/wicker, leather, velvet, marble]}
    width/max width: {type: integer, range: true, unit: cm, about: Width in cm, values: [40, 280]}
    assembly/assembled: {type: boolean, about: Whether to include assembly}
  shared: [colour, style, room, high price, quantity, delivery date]
  requestable: [price, dimensions, lead time, weight]
mattresses/beds:
  about: Shop for mattresses
  shop: true
  intents: {find mattress/search: Find a mattress, buy mattress/order: Buy a mattress}
  slots:
    bed size/size: {about: Size of the bed, values: [single/twin, double/full, queen, king, super king]}
    firmness/feel: {about: Firmness of the mattress, values: [soft/plush, medium, firm/hard, extra firm]}
    filling/construction: {about: What is inside, multi: true, values: [memory foam, pocket spring, latex, hybrid, gel]}
    sleep position/sleeper: {about: How the customer sleeps, values: [side, back, front/stomach]}
  shared: [tier, high price, delivery date, postcode]
  requestable: [price, trial period, thickness]
paint/decorating:
  about: Shop for paint
  shop: true
  intents: {find paint/choose: Choose a paint, order paint/buy: Order paint}
  slots:
    finish/sheen: {about: Finish of the paint, values: [matt/matte, gloss, satin, eggshell, chalk]}
    surface: {about: Surface to paint, multi: true, values: [walls, ceiling, wood, metal, tiles, brick/masonry, floor]}
    base/paint type: {about: Base of the paint, values: [water based, oil based, spray, primer/undercoat]}
    tins/cans: {type: integer, unit: tins, about: Number of tins}
  shared: [colour, room, price, delivery]
  requestable: [price, coverage, drying time]
lighting/lamps:
  about: Shop for lamps and lights
  shop: true
  intents: {find light/browse: Find a light, order light/buy: Order a light}
  slots:
    fixture/lamp type: {about: Kind of light, multi: true, values: [floor lamp, table lamp, pendant, chandelier, wall light/sconce, spotlight, desk lamp, string lights]}
    tone/light colour: {about: Tone of the light, values: [warm white/warm, cool white/cool, daylight, multicolour]}
    material: {about: Material of the fixture, multi: true, values: [brass, chrome, glass, paper, bamboo, copper, concrete]}
    dimmable: {type: boolean, about: Whether the light is dimmable}
  shared: [style, room, price, quantity, in stock]
  requestable: [price, wattage, bulb type, height]
plants/garden centre/nursery:
  about: Shop for plants
  shop: true
  intents: {find plant/recommend: Find a plant, order plants/buy: Order plants}
  slots:
    plant/plant type: {about: Kind of plant, multi: true, values: [fern, cactus, succulent, orchid, palm, herbs, shrub/bush, climber, fruit tree, bonsai]}
    light/sunlight: {about: Light that it will get, values: [full sun/sunny, partial shade, shade/low light]}
    placement/position: {about: Where it will stand, values: [indoor/inside, outdoor/outside, balcony, greenhouse]}
    care/maintenance: {about: How much care it needs, values: [easy/low maintenance, average, demanding]}
    height: {type: integer, range: true, unit: cm, about: Height in cm, values: [10, 200]}
  shared: [size, price, quantity, delivery date]
  requestable: [price, watering, pot size, flowering season]
florist/flowers:
  about: Order flowers for delivery
  shop: true
  intents: {order flowers/send flowers: Order a bouquet/Send flowers}
  follow_ups: {track order: Track an order, cancel order: Cancel an order}
  slots:
    flower/flowers/blooms: {about: Flowers in the bouquet, multi: true, values: [roses, tulips, lilies, sunflowers, peonies, carnations, daisies, orchids, hydrangeas, freesias]}
    arrangement/presentation: {about: How the flowers are arranged, values: [bouquet/bunch, vase, basket, wreath, hat box]}
    recipient/recipient name: {type: text, about: Name of the recipient}
    stems/number of stems: {type: integer, unit: stems, about: Number of stems, values: [6, 50]}
  shared: [colour, occasion, price, delivery date, address, notes]
  requestable: [price, delivery fee, vase life]
books/bookshop/bookstore:
  about: Find and order books
  shop: true
  intents: {find book/recommend: Find a book, order book/buy: Order a book}
  slots:
    genre/category: {about: Genre of the book, multi: true, values: [crime/detective, fantasy, science fiction/sci-fi, romance, biography, history, poetry, cookery/cooking, self help, travel, thriller]}
    binding/format: {about: Format of the book, values: [paperback/softcover, hardback/hardcover, ebook, audiobook, large print]}
    audience/reader: {about: Who will read it, values: [adult, young adult/teen, children/kids, toddler]}
    author/writer: {type: text, about: Name of the author, values: [Jane Austen, Toni Morrison, Murakami, Agatha Christie, Chinua Achebe, Ursula Le Guin, Stephen King, Zadie Smith, Tolkien, Isabel Allende]}
    title/book title: {type: text, about: Title of the book, values: [Middlemarch, Dune, The Great Gatsby, Things Fall Apart, Beloved, War and Peace, Jane Eyre, Brave New World, The Hobbit, Little Women]}
  shared: [language, condition, price, quantity]
  requestable: [price, page count, publisher, isbn]
toys/toy shop:
  about: Shop for toys
  shop: true
  intents: {find toy/gift finder: Find a toy, buy toy/order: Buy a toy}
  slots:
    toy/toy type/category: {about: Kind of toy, multi: true, values: [building blocks/bricks, doll, jigsaw/puzzle, board game, craft kit, robot, scooter, action figure, science kit, kite]}
    theme/interest: {about: Theme of the toy, multi: true, values: [space, pirates, princesses, superheroes, cars, magic, music, cooking]}
    age group/ages: {about: Age group of the child, values: [baby/infant, toddler, preschool, school age, teen/teenager]}
    child age/age: {type: integer, about: Age of the child, values: [1, 14]}
  shared: [price level, occasion, price, quantity, gift wrap, delivery date]
  requestable: [price, batteries, number of pieces]
bicycles/bike shop/bikes:
  about: Shop for bicycles
  shop: true
  intents: {find bike/search: Find a bicycle, test ride/book test ride: Book a test ride}
  slots:
    bike type/type: {about: Kind of bicycle, values: [road/racer, mountain/mtb, hybrid, electric/e-bike, folding, gravel, cargo, bmx]}
    frame/frame material: {about: Material of the frame, multi: true, values: [aluminium/alloy, carbon/carbon fibre, steel, titanium]}
    brakes: {about: Type of brakes, values: [disc, rim, coaster, hydraulic]}
    accessories/extras: {about: Accessories to add, multi: true, values: [helmet, lights, lock, basket, mudguards/fenders, rack, pump, bell]}
    gears: {type: integer, range: true, unit: gears, about: Number of gears, values: [3, 27]}
  shared: [colour, size, condition, high price, date]
  requestable: [price, weight, wheel size]
camping/outdoor gear:
  about: Shop for camping equipment
  shop: true
  intents: {find gear/browse: Find camping gear, buy gear/order: Buy camping gear}
  slots:
    gear/equipment/item: {about: Kind of equipment, multi: true, values: [tent, sleeping bag, stove, head torch/headlamp, hammock, cool box/cooler, walking poles, water filter]}
    season: {about: Season of use, values: [summer, winter, spring, autumn/fall, all year]}
    activity/trip: {about: Kind of trip, values: [backpacking, festival, family camping, climbing, canoeing]}
    weight/max weight: {type: number, range: true, unit: kg, about: Weight in kg, values: [1, 15]}
  shared: [colour, tier, price, quantity, delivery date]
  requestable: [price, packed size, temperature rating]
instruments/music shop:
  about: Shop for musical instruments
  shop: true
  intents: {find instrument/search: Find an instrument, rent instrument/hire: Rent an instrument}
  slots:
    instrument: {about: Kind of instrument, values: [guitar, bass, piano, keyboard, violin/fiddle, drums/drum kit, saxophone/sax, flute, ukulele/uke, trumpet, cello]}
    sound/amplification: {about: How it makes its sound, values: [acoustic, electric, digital, semi-acoustic]}
    brand: {about: Maker of the instrument, multi: true, values: [yamaha, fender, gibson, roland, ibanez, korg, kawai]}
    handedness/hand: {about: Which hand it is built for, values: [left handed/lefty, right handed]}
  shared: [level, condition, high price, delivery date]
  requestable: [price, included accessories, warranty]
cars/dealership/used cars:
  about: Find a car to buy
  shop: true
  intents: {find car/search: Find a car, test drive/book test drive: Book a test drive}
  slots:
    body/body style: {about: Body style of the car, multi: true, values: [hatchback, sedan/saloon, suv, estate/wagon, coupe, convertible, minivan/people carrier, pickup]}
    fuel/fuel type/engine: {about: What it runs on, multi: true, values: [petrol/gasoline/gas, diesel, electric/ev, hybrid]}
    gearbox/transmission: {about: Type of transmission, values: [manual/stick shift, automatic/auto]}
    make/brand: {about: Maker of the car, multi: true, values: [toyota, ford, volkswagen/vw, honda, bmw, kia, hyundai, volvo, mazda, skoda, audi, renault]}
    year/model year: {type: integer, range: true, about: Year of manufacture, values: [2008, 2026]}
    mileage: {type: integer, range: true, unit: miles, about: Mileage of the car, values: [5000, 120000]}
    price/budget: {type: number, range: true, unit: currency, about: Price of the car, values: [2500, 60000]}
  shared: [colour, city, date]
  requestable: [price, fuel economy, previous owners, service history]
print shop/printing:
  about: Order printed products
  shop: true
  intents: {order prints/print: Order prints, get quote/quote: Get a quote}
  slots:
    product/print product: {about: What to print, values: [business cards, flyers/leaflets, posters, banners, stickers, brochures, invitations, calendars]}
    paper size/format: {about: Size of the paper, values: [a3, a4, a5, a6, letter, square]}
    paper/stock: {about: Type of paper, values: [glossy, matte, recycled, textured, kraft]}
    sides/printing: {about: Which sides are printed, values: [single sided/one sided, double sided/duplex]}
    copies/print run: {type: integer, unit: copies, about: Number of copies, values: [20, 2000]}
  shared: [delivery, delivery date, price, email]
  requestable: [price, turnaround, file formats]
