clothes/apparel/fashion:
  about: Shop for clothes/An online clothing store
  shop: true
  intents: {find clothes/browse: Find clothes/Search for a garment, buy/place order: Buy a garment}
  slots:
    type/category/garment/item: {about: Kind of garment/Type of clothing, multi: true, values: [t-shirt/tee, shirt, dress, skirt, jeans, trousers/pants, shorts, sweater/jumper, jacket, coat, blouse, cardigan, leggings, suit, hoodie, pyjamas/pajamas]}
    material/fabric: {about: What it is made of/Fabric of the garment, multi: true, values: [cotton, wool/woollen, linen, silk, denim, polyester, cashmere, leather, velvet, fleece, corduroy]}
    pattern/print: {about: Pattern of the fabric, multi: true, values: [plain/solid, striped/stripes, checked/plaid, floral/flowery, polka dot/spotted, paisley, camouflage/camo]}
    fit/cut: {about: Cut of the garment, values: [slim/skinny, regular, loose/baggy, oversized, tailored, cropped]}
    sleeves/sleeve length: {about: Length of the sleeves, values: [long sleeve, short sleeve, sleeveless, three quarter]}
  shared: [colour, size, gender, price level, price, quantity, delivery date, on sale]
  requestable: [price, stock, care instructions, return policy]
shoes/footwear/shoe shop:
  about: Shop for shoes/A footwear store
  shop: true
  intents: {find shoes/search: Find a pair of shoes, order shoes/buy: Order shoes}
  slots:
    type/shoe type/style: {about: Kind of shoe, multi: true, values: [sneakers/trainers, boots, sandals, loafers, heels/high heels, slippers, flats, running shoes, brogues, flip flops, clogs]}
    material/upper: {about: Material of the upper, multi: true, values: [leather, suede, canvas, mesh, rubber, faux leather, knit]}
    fastening/closure: {about: How the shoe fastens, values: [laces/lace-up, velcro, zip/zipper, buckle, slip-on]}
    width/fitting: {about: Width of the shoe, values: [narrow, regular, wide, extra wide]}
    shoe size/size: {type: number, about: Shoe size/Size of the shoes, values: [4, 13]}
    waterproof: {type: boolean, about: Whether the shoes are waterproof}
  shared: [colour, gender, price, quantity, delivery, price level]
  requestable: [price, heel height, weight, availability]
jewellery/jewelry/jeweller:
  about: Shop for jewellery
  shop: true
  intents: {find jewellery/browse: Find a piece of jewellery, order/buy: Order a piece of jewellery}
  slots:
    piece/item/type: {about: Kind of jewellery, values: [ring, necklace, bracelet, earrings, pendant, brooch, anklet, cufflinks, bangle]}
    metal: {about: Metal of the piece, multi: true, values: [gold/yellow gold, silver/sterling, platinum, rose gold, white gold, titanium, steel]}
    stone/gemstone/gem: {about: Gemstone in the piece, multi: true, values: [diamond, ruby, sapphire, emerald, pearl, opal, amethyst, topaz, jade]}
    engraving/inscription: {type: text, about: Inscription to engrave, values: [Forever yours, With love, Always, Best mum, J and M, Carpe diem, To the moon, Ten years, My sunshine, Be brave]}
  shared: [occasion, style, high price, gift wrap, delivery date, tier]
  requestable: [price, carat, warranty, certificate]
bags/luggage:
  about: Shop for bags and luggage
  shop: true
  intents: {find bag/search: Find a bag, buy bag/checkout: Buy a bag}
  slots:
    bag type/type/kind: {about: Kind of bag, multi: true, values: [backpack/rucksack, tote, suitcase, handbag/purse, duffel/holdall, briefcase, clutch, satchel, crossbody]}
    material: {about: Material of the bag, multi: true, values: [leather, nylon, canvas, straw, polycarbonate, aluminium/aluminum, recycled plastic]}
    use/purpose: {about: What the bag is for, values: [work/office, school, travel, gym, hiking, evening]}
    capacity/volume: {type: integer, range: true, unit: litres, about: Capacity in litres, values: [10, 100]}
    wheels/has wheels: {type: boolean, about: Whether the bag has wheels}
  shared: [colour, size, price, quantity, tier]
  requestable: [price, dimensions, weight, warranty]
watches/watch shop:
  about: Shop for wristwatches
  shop: true
  intents: {find watch/browse: Find a watch, reserve watch/hold: Reserve a watch}
  slots:
    movement/mechanism: {about: Movement of the watch, values: [quartz, automatic/self winding, manual/hand wound, solar, digital]}
    strap/band: {about: Material of the strap, multi: true, values: [leather, steel/metal, rubber/silicone, nylon, mesh, ceramic]}
    brand/maker: {about: Maker of the watch, multi: true, values: [seiko, casio, omega, tissot, timex, citizen, swatch, longines, garmin]}
    dial shape/shape: {about: Shape of the dial, values: [round, square, rectangular, oval]}
    case size/diameter: {type: integer, range: true, unit: mm, about: Size of the case in mm, values: [24, 48]}
  shared: [colour, gender, condition, high price, gift wrap]
  requestable: [price, water resistance, warranty]
eyewear/glasses/optician:
  about: Shop for glasses
  shop: true
  intents: {find frames/browse: Find frames, order glasses/order: Order a pair of glasses}
  slots:
    frame shape/shape: {about: Shape of the frame, multi: true, values: [round, square, aviator, oval, rectangular, wraparound, hexagonal]}
    lens/lens type: {about: Type of lens, values: [single vision, varifocal/progressive, bifocal, reading, sunglasses/tinted]}
    frame material/material: {about: Material of the frame, values: [acetate/plastic, metal, titanium, wood/wooden]}
    coating/extras: {about: Coating on the lenses, multi: true, values: [anti glare/anti reflective, scratch resistant, blue light, polarised/polarized, photochromic]}
  shared: [colour, gender, price, quantity, delivery date]
  requestable: [price, frame width, delivery time]
cosmetics/beauty/skincare:
  about: Shop for make-up and skin care
  shop: true
  intents: {find product/search: Find a beauty product, buy/add to basket: Buy a product}
  slots:
    product/product type: {about: Kind of product, multi: true, values: [lipstick, foundation, mascara, moisturiser/moisturizer, serum, cleanser/face wash, sunscreen/sun cream, concealer, toner, eyeliner]}
    skin type/skin: {about: Skin type of the customer, values: [dry, oily/greasy, combination, sensitive, normal]}
    finish: {about: Finish of the product, values: [matte/matt, glossy/shiny, satin, dewy, shimmer]}
    concern: {about: Skin concern to treat, multi: true, values: [acne/spots, redness, wrinkles/fine lines, dark circles, dullness, large pores]}
    fragrance free/unscented: {type: boolean, about: Whether the product is fragrance free}
  shared: [tier, price, quantity, rating, coupon]
  requestable: [price, ingredients, volume, expiry date]
perfume/fragrances:
  about: Shop for perfume
  shop: true
  intents: {find perfume/recommend: Find a perfume, order perfume/buy: Order a bottle}
  slots:
    scent/scent family: {about: Family of the scent, multi: true, values: [floral/flowery, woody, citrus/citrusy, spicy, fresh, musky, fruity, smoky, sweet]}
    strength/concentration: {about: Concentration of the perfume, values: [eau de toilette/edt, eau de parfum/edp, cologne, body mist, extrait]}
    season: {about: Season to wear it in, multi: true, values: [spring, summer, autumn/fall, winter]}
    bottle size/volume: {type: integer, unit: ml, about: Size of the bottle in ml, values: [30, 200]}
  shared: [gender, price level, price, quantity, gift wrap]
  requestable: [price, top notes, longevity]
