laptops/computers:
  about: Shop for laptops/A computer store
  shop: true
  intents: {find laptop/search: Find a laptop, buy laptop/order: Buy a laptop}
  slots:
    brand/manufacturer/make: {about: Maker of the laptop, multi: true, values: [apple, dell, lenovo, hp, asus, acer, microsoft, samsung, msi, framework]}
    use/purpose/use case: {about: What it will be used for, multi: true, values: [gaming/games, office work, study/school, video editing, programming/coding, browsing, music production]}
    os/operating system: {about: Operating system, values: [windows, macos, linux/ubuntu, chromeos]}
    memory/ram: {about: Amount of memory, values: [8gb/8 gb, 16gb/16 gb, 32gb/32 gb, 64gb/64 gb]}
    screen size/display size: {type: number, range: true, unit: inches, about: Size of the screen in inches, values: [11, 18]}
    touchscreen: {type: boolean, about: Whether it has a touchscreen}
  shared: [condition, high price, quantity, delivery date, rating, tier]
  requestable: [price, battery life, weight, warranty, ports]
phones/mobiles/smartphones:
  about: Shop for mobile phones
  shop: true
  intents: {find phone/compare: Find a phone, order phone/buy: Order a phone}
  slots:
    brand/make: {about: Maker of the phone, multi: true, values: [apple/iphone, samsung, google/pixel, xiaomi, motorola, oneplus, nokia, sony, fairphone]}
    storage/capacity: {about: Storage of the phone, values: [64gb, 128gb, 256gb, 512gb, 1tb]}
    feature/features/must have: {about: Feature that matters, multi: true, values: [wireless charging, dual sim, headphone jack, zoom camera, stylus, folding screen, fingerprint reader]}
    unlocked/sim free: {type: boolean, about: Whether the phone is unlocked}
  shared: [colour, condition, high price, insurance, delivery]
  requestable: [price, battery, camera, release date]
televisions/tv shop:
  about: Shop for televisions
  shop: true
  intents: {find tv/search: Find a television, buy tv/purchase: Buy a television}
  slots:
    panel/display type: {about: Display technology, values: [oled, qled, led, lcd, mini led]}
    resolution: {about: Resolution of the screen, values: [hd/720p, full hd/1080p, 4k/ultra hd, 8k]}
    brand: {about: Maker of the television, multi: true, values: [lg, samsung, sony, philips, hisense, tcl, panasonic]}
    mount/mounting: {about: How it is mounted, values: [wall mounted, table stand, floor stand, ceiling]}
    screen size/size: {type: integer, range: true, unit: inches, about: Screen size in inches, values: [24, 85]}
  shared: [room, high price, delivery date, postcode, on sale]
  requestable: [price, refresh rate, energy rating, dimensions]
headphones/audio:
  about: Shop for headphones and speakers
  shop: true
  intents: {find audio/browse: Find headphones, buy/order: Buy headphones}
  slots:
    type/form factor: {about: Kind of device, values: [over-ear, on-ear, earbuds/in-ear, soundbar, portable speaker, headset]}
    connection/connectivity: {about: How it connects, values: [wired/cabled, wireless/bluetooth, usb-c]}
    brand: {about: Maker of the device, multi: true, values: [bose, sony, jbl, sennheiser, beats, anker, shure, jabra]}
    activity/use: {about: When it will be used, multi: true, values: [commuting, running/jogging, calls, gaming, studio, sleeping]}
    noise cancelling/anc: {type: boolean, about: Whether it has noise cancelling}
  shared: [colour, price, quantity, rating, price level]
  requestable: [price, battery life, weight]
cameras/photography:
  about: Shop for cameras
  shop: true
  intents: {find camera/search: Find a camera, buy camera/order: Buy a camera}
  slots:
    camera type/body: {about: Kind of camera, values: [mirrorless, dslr, compact/point and shoot, action, instant, film]}
    brand/system: {about: Maker of the camera, multi: true, values: [canon, nikon, sony, fujifilm/fuji, leica, olympus, pentax]}
    subject/genre: {about: What will be photographed, multi: true, values: [portraits, landscapes, sports, street, video/vlogging, night sky, weddings]}
    sensor: {about: Size of the sensor, values: [full frame, aps-c/crop, micro four thirds, medium format]}
  shared: [level, condition, high price, in stock, delivery date]
  requestable: [price, megapixels, shutter count, weight]
appliances/white goods:
  about: Shop for home appliances
  shop: true
  intents: {find appliance/search: Find an appliance, order appliance/buy: Order an appliance}
  slots:
    appliance/product: {about: Kind of appliance, values: [fridge/refrigerator, washing machine/washer, dishwasher, oven/cooker, microwave, freezer, tumble dryer/dryer, vacuum cleaner/hoover, air fryer, kettle]}
    brand: {about: Maker of the appliance, multi: true, values: [bosch, miele, whirlpool, beko, siemens, lg, smeg, hotpoint]}
    installation/fitting: {about: How it is installed, values: [freestanding, built-in/integrated, countertop]}
    width: {type: integer, range: true, unit: cm, about: Width in cm, values: [40, 120]}
    recycling/remove old: {type: boolean, about: Whether to include recycling of the old appliance}
  shared: [colour, high price, delivery date, time window, address, tier]
  requestable: [price, energy rating, noise level, warranty]
video games/games:
  about: Shop for video games
  shop: true
  intents: {find game/recommend: Find a game, buy game/preorder: Buy a game}
  slots:
    platform/console: {about: Platform to play on, multi: true, values: [pc/computer, playstation/ps5, xbox, switch/nintendo, mobile]}
    genre: {about: Genre of the game, multi: true, values: [shooter/fps, role playing/rpg, strategy, racing, puzzle, platformer, simulation, horror, fighting, sports]}
    players/play mode: {about: How it is played, values: [single player/solo, co-op/cooperative, multiplayer, split screen]}
    edition: {about: Edition of the game, values: [standard, deluxe, collectors, digital/download]}
  shared: [condition, price, rating, on sale]
  requestable: [price, age rating, download size, release date]
