# Templates and synonyms for common kinds of slot.
language: en
kinds:
  price:
    slots: price, price range, pricerange, prices, cost, budget, price level, price band, fare
    rules:
      slot: "{name}|{name}|{name}|price|price|cost|pricing"
      thing: |
        4* (something|anything|one that's) {v}
        5* a {v} <item>
        2* [some] {v} <items>
        2* (something|a <item>) in the {v} (price range|range|bracket)
        {v}
      topic: |
        4* {v}
        3* {v} (<items>|ones|stuff|prices)
        2* (anything|something) {v}
        the {v} (price range|range|end|ones)
      trait: "{v}|{v}|{v}|{v}|in the {v} [price] range|on the {v} side"
      before: "{v}"
      after: in the {v} [price] range|that's {v}|with {v} prices|at a {v} price
      slot_any: |
        3* (money|cost|price|budget) is (no object|no issue|not an issue|not a problem|no concern|not a worry)
        3* (i don't (care|mind)|it doesn't matter|doesn't matter|not bothered) (how much it (costs|is)|what it costs|what i (pay|spend)|how (pricey|expensive) it is)
        2* (at any price|whatever it costs|whatever the cost|any budget|no budget limit|there's no budget|i'll pay whatever|all price ranges)
        cheap or (expensive|pricey|not)[,] (i don't (care|mind)|it doesn't matter|either is fine|whatever)
      slot_ask_about: |
        5* how much (is {it}|does {it} cost|would {it} be|for {it}|will {it} set me back|do you charge for {it})?
        2* what (does {it} cost|would i pay for {it}|is {it} going for|does {it} go for)?
        2* how (expensive|pricey|dear|affordable) is {it}?
        2* <do_you_know> (how much {it} (is|costs)|what {it} costs)
      slot_ask: how much?|how much?|how much (are they|are these|are those|each)?|what do they charge?|what are the prices like?|what's the damage?|what will it cost me?|how are the prices?
      widen: (widen|broaden|expand|open up) (it|the search) to (all prices|any price|any budget)|(include|show me|search) (all prices|every price range)
    synonyms: |
      cheap, inexpensive, budget, low cost, affordable, low priced, cheaper, economical, budget friendly, bargain, dirt cheap
      moderate, moderately priced, mid-range, mid priced, reasonably priced, medium priced, midrange, average priced, middle of the road, mid range
      expensive, pricey, upscale, high end, fancy, posh, upmarket, costly, luxury, pricy, high-end, premium, swanky
    values:
      cheap:
        value_like: |
          i'm (on a [tight|small|student] budget|broke|skint|short on (cash|money)|watching my (money|spending)|trying to save money)
          (money is|funds are|my budget is) (tight|low|limited)|the cheaper the better|as cheap as possible|keep (it cheap|the cost down)
          something (that won't break the bank|easy on the wallet|that doesn't cost much)|i (can't|don't want to) spend much
        value_dislike: (no|not|nothing) [too] (cheap|low end|bargain basement)|i don't want to (go cheap|skimp|look cheap)
      moderate:
        value_like: |
          (something|somewhere) in the middle (price wise|on price|for price)|(middling|average|reasonable|medium) prices [please|are fine]
      expensive:
        value_like: |
          (i want to|let's|i'm happy to|we're ready to|time to) (splash out|splurge|go all out|spend big|go upmarket)
          (the fancier the better|top of the range [please]|something really (classy|luxurious|high class))
        value_dislike: |
          3* (nothing|not|not anything) (too|very|overly|that) {v}
          i can't afford (anything {v}|{v} <items>)|{v} <items> are (beyond|out of|over) my budget|nothing overpriced
  fee:
    slots: fee, payment, charge, entrance fee, admission, entry fee
    rules:
      slot: "{name}|fee|charge"
      slot_any: (free or (paid|not)|paid or free)[,] (either is fine|i don't (mind|care)|it doesn't matter)|i don't care (if|whether) it's free [or not]
      slot_ask_about: do i (have|need) to pay for {it}?|does {it} cost anything?|is there a (charge|fee) for {it}?|is {it} free [or paid]?
    synonyms: |
      free, free of charge, no-cost, complimentary
      paid, paid-for, pay-per-view
    values:
      free:
        value_like: something (i don't have to pay for|that costs nothing|for free)|it should cost nothing
  area:
    slots: area, location, region, district, neighbourhood, neighborhood, part of town, zone
    rules:
      slot: "{name}|{name}|{name}|area|location|part of town|side of town|neighbourhood"
      zone: |
        6* the {v}
        3* the {v} (part of town|of town|side|area|end|side of town|of the city|part of the city)
        {v}
      thing: |
        5* (something|somewhere|anything|anywhere|a <item>|a <item>|<items>) (in|in|in|around|near|over in) <zone>
        <zone>
      topic: |
        5* <zone>
        2* {v}
        2* (anything|anywhere|<items>) in <zone>
      trait: (in|in|in|in|around|located in|somewhere in|towards) <zone>|in <zone>|{v}
      after: (in|in|in|in|around|located in|somewhere in|near) <zone>|in <zone>|on the {v} side [of town]
      slot_like: |
        3* (i'm|we're|i'll be|we'll be|i live|i work|we're staying|my hotel is) in <zone>[, so somewhere there|, so around there| so keep it close]
        2* (i'd like to|i want to|let's|we could|happy to) (be in|stay in|go to|head to|eat in|stick around) <zone>
        (look|search|check|try looking) (in|around) <zone>
        <like_by_slot>
      slot_dislike: |
        3* <zone> is (too far [away|for me|out]|too (busy|crowded|noisy)|a pain to get to|hard to reach|out of my way|a nightmare for parking)
        3* i (don't want to|can't|won't|'d rather not) (go to|get to|travel to|drive to|be in|trek to|go near|end up in) <zone>
        3* (anywhere (but|except|other than|outside|apart from)|nowhere (in|near)|away from|outside [of]|keep me out of|not in) <zone>
        <dislike_by_slot>
      slot_any: |
        5* anywhere [in town|in the city|at all] [is fine|works|will do|is ok]
        3* (i don't (care|mind)|it doesn't matter|doesn't matter|not bothered|no matter) where [it is|we go]
        2* (wherever [is fine|you like|it is]|i (can|'ll|'m happy to) (go|travel|drive) anywhere|distance (is no problem|doesn't matter)|all over town is fine)
      slot_ask_about: (what|which) (area|part of town|side of town|neighbourhood|part of the city|district) is {it} [located] in?|whereabouts in town is {it}?
      slot_anecdote: <somebody> (used to live|grew up|got lost|had a flat|once worked|got a parking ticket) in <zone>|i (lost my keys|went to school) in <zone> years ago
      widen: |
        (widen|broaden|expand|open up) (it|the search) to (the whole (town|city)|anywhere|all areas|any <slot>)
        (search|look|try|check) (everywhere|all over town|the whole (town|city)|across town|in all areas)
    synonyms: |
      centre, center, city centre, town centre, downtown, central, city center, middle of town, heart of the city
      north, northern, north side, north end
      south, southern, south side, south end
      east, eastern, east side, east end
      west, western, west side, west end
  food:
    slots: food, cuisine, food type, type of food, cuisine type, dish
    everywhere:
      item: restaurant|restaurant|restaurant|place|place|place to eat|spot|eatery
      items: restaurants|restaurants|places|spots
      use: eat|have|try|get|go for
      domain_aside: |
        (i'm|we're) (starving|so hungry|famished|meeting friends|celebrating|going out tonight|visiting for the weekend)
        (i don't (feel like cooking|want to cook)|i haven't eaten all day|it's for (dinner|lunch)|there (are|will be) (two|four|six) of us|i skipped lunch)
    rules:
      slot: "{name}|{name}|cuisine|(type|kind|sort) of food|food type"
      thing: |
        5* [some] {v} (food|food|food|cuisine|dishes|cooking)
        4* a [good|nice] {v} <item>
        3* {v}
        2* (a <item>|somewhere|<items>) (serving|that serves|that does|with|offering) {v} [food]
        something {v}|{v} <items>|a {v} (meal|dinner|lunch)
      topic: |
        6* {v}
        4* {v} (food|food|food|cuisine|cooking)
        {v} (<items>|stuff|dishes)
      trait: "{v}|{v}|{v} food|a {v} <item>"
      before: "{v}"
      after: (serving|that serves|that does|with|for|which serves|offering) {v} (food|food|cuisine|)
      slot_like: |
        3* (i'm craving|i've got a craving for|i'm hungry for|i could murder some|i'm dying for|i could eat|we feel like eating) <topic>
        2* (it should|it must|they should|it has to) (serve|do|offer) <topic>
        (where can i eat|who serves|who does good|does anywhere serve) <topic>?
        <topic> (sounds (delicious|tasty)|would hit the spot|for (dinner|lunch) [please])
        <like_by_slot>
      slot_dislike: |
        3* (i'm|<someone> is) (allergic to|intolerant to|off) <topic>
        3* (i (can't|don't|won't)|<someone> (can't|doesn't|won't)) (eat|stomach|touch) <topic>
        3* <topic> (doesn't agree with me|upsets my stomach|makes me (ill|sick)|is too (spicy|heavy|greasy|bland|rich) [for me]|gives me heartburn)
        2* (i|we) (just had|already had|had|ate) <topic> (yesterday|last night|for lunch|all week)[,] (so not that|so something else|so no|not again)
        <dislike_by_slot>
      slot_any: |
        3* (i|we)('ll| can| will) eat (anything|whatever|just about anything)
        3* (i don't (care|mind)|it doesn't matter|doesn't matter) what (we eat|i eat|they serve|they cook|kind of food [it is])
        i'm not a (picky|fussy) eater|all food is (good|fine)
      slot_ask_about: what [(kind|type|sort) of food|food|cuisine] does {it} (serve|do|offer|specialise in)?
      slot_ask: what [(kind|type|sort) of food] do they (serve|cook|do)?|what's on the menu?|what can i eat there?
      whether: |
        4* (do they|does it) (serve|do|have) <topic>?|is (it|that) <trait>?
        2* (is the food|is their food|is the menu) {v}?|(they do|they serve) <topic>(, right|, don't they|, yeah)?|do they do <topic> or not?
      widen: (widen|broaden|expand|open up) (it|the search) to (all cuisines|any food|any <slot>)|(include|show me|search) (all cuisines|all kinds of food)
      slot_anecdote: |
        <somebody> (used to cook|took a class in|wrote a book on|once burnt|sells|blogs about) {v} (food|cooking)
        <somebody> (used to work in|got married in|lives above|once ran|waited tables at) a {v} (restaurant|place)
        i (walked past|parked outside|used to live next to) a {v} (restaurant|place) <once>
    synonyms: |
      barbeque, barbecue, bbq
      vegetarian, veggie, veg, meat-free
      seafood, sea food, fish
      steakhouse, steak, steak house
      gastropub, gastro pub, gastro, pub
      mediterranean, med
      vietnamese, viet
      australian, aussie
      scandinavian, scandi
      european, euro
      modern european, modern euro
      international, intl
      traditional, trad
  phone:
    slots: phone, phone number, telephone, telephone number, tel, contact number
    rules:
      slot: phone number|phone number|phone number|number|phone|telephone number|contact number|telephone|phone no
      slot_ask_about: how (do|can) i (call|ring|phone|reach|contact) {it}?|is there a number for {it}?
      slot_ask: |
        how (do|can) i (call|ring|phone|reach|contact|get in touch with) them?|(what|which) number (do|should|can) i (call|ring|dial)?
        (i'd like to|i want to|i need to|i'll) (call|ring|phone) (them|ahead)[, what's the number?]|(do they have|is there|got) a [phone] number [i can call]?
  address:
    slots: address, street address, street
    rules:
      slot: address|address|address|address|street address|exact address|full address
      slot_ask_about: where [exactly] (is {it} [located]|can i find {it})?|(what|which) (street|road) is {it} on?|how do i get to {it}?|<do_you_know> where {it} is
      slot_ask: where (are they [located]|do i find them|do i go|exactly)?|how do (i|we) get there?|(i need|can i get) directions
  postcode:
    slots: postcode, post code, postal code, zip, zip code, zipcode
    rules:
      slot: postcode|postcode|postcode|post code|postal code|zip code|zip
      slot_ask: (what|which) <slot> (do i put in the (satnav|gps)|is that)?|i need the <slot> for (my satnav|the taxi|the map)
  name:
    slots: name, title, film, movie, film name, book, song
    rules:
      slot: "{name}|{name}|name"
      thing: "{v}|{v}|{v}|{v}|the one called {v}"
      topic: "{v}"
      trait: "{v}|{v}|called {v}"
      after: (called|named) {v}
      slot_dislike: (i've already|i have) (tried|seen|done) {v}[,] (so not that|something else please|not again)|<refuse>
      slot_reject: (i've already|i have|already) (tried|seen|done) (it|that|that one)[,] (something else|not again|so no|pick another)
      slot_ask_about: what('s| is) {it} called?|what do you call {it}?
      slot_ask: what('s| is) (it|the <item>) called [again]?|which <item> is (it|that)?
  hours:
    slots: hours, opening hours, open hours, openhours, opening times
    rules:
      slot: "{name}|opening (hours|times)|hours"
      slot_ask_about: (when|what time) does {it} (open|close)?|how late is {it} open?|when is {it} open?
  product:
    slots: type, category, product, product type, article type, item, garment
    rules:
      slot: "{name}|{name}|type|kind of (thing|item)|type of (item|product)|category|sort of thing"
      thing: |
        4* a [new|nice|good] {v:one}
        4* [some|new|some new] {v:many}
        {v}
      topic: "{v:many}|{v:many}|{v:many}|{v}|a {v:one}"
      trait: a {v:one}|{v:many}
      head: "{v}"
      keyword: "{v}|{v:many}"
      variant: as a {v:one}|as {v:many}|in {v:many}
      slot_like: |
        (i'm shopping for|i need to buy|i'm in the market for|i want to order|time to buy) <thing>
        (do you (sell|stock|carry)|where are the|show me your|let me browse your|what have you got in) {v:many}
        my old {v:many} (are worn out|fell apart|don't fit)[,] (i need new ones|so i need more)
      slot_dislike: |
        i (already have|'ve got|own) (enough|too many|plenty of|loads of) {v:many}[, no more|, so not those]
        i (never|don't|won't) (wear|use|buy) {v:many}
        <refuse>
      slot_any: (i don't (care|mind)|it doesn't matter) what (kind of (thing|item)|sort of product|item) [it is]|any (kind|sort) of (item|product|thing) [is fine]
      slot_photo: |
        3* [i want|i need|show me] the same (kind|sort|type) of (thing|item|product|garment) as {it}
        2* (just|only) the (kind|type) of (item|product|garment) (in|from) {it}[, nothing else about it]
        whatever (kind|type) of (item|product|thing) {it} is[, that's what i need]
    synonyms: |
      t-shirt, tshirts, t-shirts, tshirt, tee, tees, t shirt
      shirts, shirt, button-downs, button-ups, collared shirts
      tops, top, blouses
      trousers, pants, slacks, chinos
      jeans, denims
      shorts, bermudas
      skirts, skirt
      sweaters, sweater, jumpers, pullovers, cardigans
      sweatshirts, sweatshirt, hoodies, hoodie
      jackets, jacket, coats, windbreakers
      sports shoes, trainers, running shoes, gym shoes, athletic shoes
      casual shoes, sneakers, loafers, canvas shoes, everyday shoes
      formal shoes, dress shoes, oxfords, brogues
      flats, ballet flats, ballerinas, flat shoes
      heels, high heels, stilettos, pumps
      flip flops, flip-flops, flipflops
      sunglasses, shades, sun glasses
      handbags, handbag, purses, hand bags, shoulder bags, totes
      clutches, clutch, clutch bags, evening bags
      backpacks, backpack, rucksacks, school bags
      laptop bag, laptop bags, laptop case, computer bag
      wallets, wallet, billfolds
      track pants, joggers, sweatpants, trackpants, tracksuit bottoms
      dresses, dress, frocks, gowns
      watches, watch, wristwatches
      caps, cap, baseball caps, hats
      ties, tie, neckties
      cufflinks, cuff links
      scarves, scarf
      innerwear vests, undershirts, vests
      trunk, trunks, boxer briefs
      perfume and body mist, perfume, fragrance, body mist, cologne, body spray
      accessory gift set, gift set, gift box
    alike: |
      shirts, tshirts, tops, kurtis, innerwear vests
      kurtas, kurtis, dresses
      sweaters, sweatshirts, jackets
      jeans, trousers, track pants
      casual shoes, sports shoes, formal shoes
      flats, heels, sandals, flip flops
      handbags, clutches, wallets
      backpacks, laptop bag
      scarves, mufflers, stoles
      briefs, trunk, boxers
  colour:
    slots: colour, color, colours, colors, base colour, shade
    everywhere: &shopping
      item: one|one|item|piece
      items: ones|ones|items|things|pieces
      use: buy|get|wear|have|try
      domain_aside: |
        it's (a gift|a present|for a trip|for my holiday)|i (just got paid|have a voucher|need it by friday|hate shopping|don't shop online much)
        (my wardrobe needs a refresh|i have nothing to wear|i'm just looking around|nothing lasts these days)
    rules:
      slot: "{name}|{name}|{name}|colour|color|shade"
      thing: |
        4* (something|anything|one|it) [in] {v}
        3* {v}
        2* a {v} <item>|{v} <items>
        (the colour|a shade of) {v}|something {v} coloured
      topic: |
        7* {v}
        2* {v} (<items>|stuff)|anything [in] {v}
        the colour {v}|{v} (shades|tones)
      trait: "{v}|in {v}"
      variant: in {v}|in {v}|in {v}|{v}
      look: "{v}"
      before: "{v}"
      after: in {v}
      slot_like: |
        2* {v} (suits me|looks good on me|goes with everything|is my colour|matches my stuff|always looks smart)
        2* (do you have (it|them|any)|does it come|can i get (it|one)|i'd like it|show me some) in {v}
        <like_by_slot>
      slot_dislike: |
        3* {v} (doesn't suit me|washes me out|looks (awful|bad|terrible) on me|isn't my colour|is too (loud|bright|dull|dark)|gets dirty too easily|clashes with everything)
        2* i (never wear|don't wear|look (awful|terrible|bad) in|have too much|don't look good in|wouldn't be seen dead in) {v}
        <dislike_by_slot>
      slot_any: |
        4* (any|whatever|whichever) <slot> [is fine|will do|really|at all|you have]
        3* (i|he|she|they) (won't|wouldn't) (care|mind) (what|which|about the) <slot>
        3* (not fussed|not bothered|don't care|don't mind) (what|which|about|about the) <slot>
        3* (all|any) (colours|colors) (are fine|work|welcome)|light or dark, (i don't mind|anything goes)
        8* <any_by_name>
      slot_photo: |
        3* (something|one|anything) (that matches|to match|matching) {it} (in <slot>|<slot>-wise|<slot> wise)
        2* (the|that) <slot> {it} comes in
        (colour|color) match {it}
      slot_ask_about: what (colour|color|shade) is {it}?|what (colours|colors) does {it} come in?
    synonyms: |
      grey, gray
      navy blue, navy, dark blue
      maroon, burgundy, wine red, wine
      charcoal, charcoal grey, dark grey
      magenta, fuchsia
      steel, stainless steel
      tan, camel
      gold, golden
      purple, violet
      multi, multicoloured, multicolor, multi-coloured, colourful
      cream, ivory, off-white
      olive, olive green, army green
    alike: |
      grey, charcoal, silver, steel
      black, charcoal
      black, navy blue
      white, cream, off white
      beige, cream, khaki, tan
      brown, tan, copper, bronze
      red, maroon
      pink, magenta, purple
      gold, yellow, copper
      green, olive, khaki
  pattern:
    slots: pattern, print
    rules:
      slot: "{name}|pattern|print|design"
      before: "{v}"
      look: "{v}"
      after: with a {v} (pattern|print|design)
    synonyms: |
      plain, solid, unpatterned
      striped, stripy, stripes
      dotted, spotted, polka dot, spotty
      checked, checkered, plaid
      floral, flowery
  gender:
    slots: gender, sex, department, audience
    rules:
      slot: "{name}|{name}|gender|department|section"
      thing: (something|one|<items>|anything) for {v}|the {v} (section|range|department|collection)|{v} <items>
      topic: "{v}|{v} (<items>|stuff|styles)|the {v} (section|range)|<items> for {v}"
      trait: for {v}|for {v}|for {v}|{v}|from the {v} (section|range)
      before: "{v}"
      wearer: "{v}"
      after: for {v}|for <wearer>|for <wearer>
      keyword: "{v}|{v}|for <wearer>"
      variant: for {v}|for <wearer>|in {v}|from the {v} (section|range)|in a {v} (version|cut|fit)
      slot_like: (it's|this is|i'm shopping|i'm buying|it's meant) for <wearer>|<want>
      value_like: |
        4* (it's|this is|i'm shopping|something|it's a gift|i need something|it's a present|i need clothes) for <wearer>
        2* (i'm (buying|looking|picking something out)|i need ideas|help me shop) for <wearer>
        (it's a surprise|a birthday present|an anniversary gift) for <wearer>
      value_instead: |
        (this time it's|now it's|make it) for <wearer> [instead]|(it's|this one's) for <wearer> instead
        (switch|change) to {v}[, it's for <wearer>]
      slot_photo: (something|one) for the same (gender|sort of person) as {it}|(from|in) the same (department|section) as {it}
      slot_any: (i don't (care|mind)|it doesn't matter) who it's (for|made for|meant for)|for (anyone|anybody) is fine|men's or women's, (either is fine|i don't mind)
      slot_ask_about: who is {it} (for|meant for)?
    synonyms: |
      men, men's, mens, male, guys, gents, gentlemen
      women, women's, womens, ladies, female, ladies'
      boys, boy's, boys', little boys
      girls, girl's, girls', little girls
      unisex, gender neutral, gender-neutral
    values:
      men:
        wearer: a man|a guy|him|my (husband|husband|dad|father|boyfriend|boyfriend|grandad|uncle|brother|fiance|hubby|bf|father-in-law)
        short: |
          3* {v} [please]|for {v}
          3* [it's] [for] <wearer>
          2* [for] (me|myself)[,] [and] i'm (a man|a guy|male|a bloke)
      women:
        wearer: a woman|a lady|her|my (wife|wife|mum|mom|mother|girlfriend|girlfriend|aunt|sister|grandma|fiancee|gf|mother-in-law)
        short: |
          3* {v} [please]|for {v}
          3* [it's] [for] <wearer>
          2* [for] (me|myself)[,] [and] i'm (a woman|a lady|female)
      boys:
        wearer: a [little|young] boy|my (son|son|little boy|grandson|young nephew|kid brother)|my (5|six|8|ten) year old (son|boy)|my son (who's|aged) (4|seven|11)
        short: "{v} [please]|for {v}|[it's] [for] <wearer>"
      girls:
        wearer: a [little|young] girl|my (daughter|daughter|little girl|granddaughter|young niece|kid sister)|my (5|six|8|ten) year old (daughter|girl)|my daughter (who's|aged) (4|seven|11)
        short: "{v} [please]|for {v}|[it's] [for] <wearer>"
      unisex:
        wearer: both sexes|men and women alike
        after: for <wearer>|that's {v}|that either of us could wear
        variant: "{v}|in a {v} (version|cut)"
        value_like: (it should|it has to) (suit|work for) (both men and women|both sexes)|something {v}
  occasion:
    slots: usage, occasion, use, style, purpose
    rules:
      slot: "{name}|occasion|occasion|dress code"
      thing: something {v}|something {v}|{v} (wear|<items>|stuff)|something for {v} (use|wear|occasions)|a {v} (look|style|<item>)
      topic: "{v}|{v}|{v} (wear|<items>|stuff|styles)|anything {v}"
      trait: "{v}|{v}|for {v} (use|wear|occasions)"
      before: "{v}"
      purpose: "{v} (use|wear|occasions)"
      after: for <purpose>
      keyword: "{v}|{v}|for <purpose>"
      variant: "{v}|{v}|more {v}|for <purpose>|for <purpose>"
      short: "{v} [please]|<topic>|[mostly|mainly|just] [for] <purpose>|[it's] for <purpose>"
      value_like: (something|it's|i need it|it's mostly|i'd wear it|it has to work|i want something|it'll be used) for <purpose>
      value_instead: (it's|i need it|make it|i want something|something) for <purpose> instead|make it {v}
      value_add: (something|ones|stuff) for <purpose> (too|as well|would also do)|it could also be for <purpose>
      slot_any: (i don't (care|mind)|it doesn't matter) what it's (for|used for)|for any occasion
    synonyms: |
      casual, everyday, laid-back, informal, relaxed
      formal, dressy, business, office, smart, professional
      sports, sporty, athletic, sport, workout, gym
      ethnic, traditional, desi
    values:
      casual:
        purpose: |
          {v} (use|wear|occasions)|every day|daily wear|day to day wear
          the weekend|weekends|lounging around|hanging out|running errands|days off|knocking about in
      formal:
        purpose: |
          {v} (use|wear|occasions)|the office|the office|work|work
          a job interview|business meetings|a black tie event|a conference|a client dinner|my new desk job|a gala
      sports:
        purpose: |
          {v} (use|wear|activities)|the gym|the gym|running|working out|training
          exercise|jogging|tennis|cycling|yoga|playing (basketball|cricket|soccer)|a marathon|football practice
      ethnic:
        purpose: "{v} (wear|occasions)|diwali|eid|a puja|a traditional (ceremony|wedding|festival)|a mehndi"
  size:
    slots: size, sizes
    rules:
      slot: size|size|sizes|sizing
      thing: "[a] size {v}|(something|one) in [size] {v}"
      topic: size {v}|{v}
      trait: "[in] size {v}|in {v}"
      after: in [size] {v}
      slot_like: i (wear|take|'m usually) [a] [size] {v}|<like_by_slot>
      slot_dislike: "[size] {v} (doesn't fit [me]|is too (tight|loose|big|snug))|<dislike_by_slot>"
      slot_ask_about: |
        3* (what|which) (sizes does {it} come in|size is {it}|sizes (do you have|are there|are left) (for|in) {it})?
        how (big|large) is {it}?|(does {it} come|have you got {it}|is {it} available) in (my size|other sizes|a 9|a 40|xl|a medium)?|how does {it} fit?
      slot_ask: |
        3* (what|which) sizes [are there|do you have|are available|are in stock]?
        3* (do they|does it|do these) (come in|go up to|go down to) (a bigger size|my size|plus sizes|a 10|a 42|xl|xs)?
        2* (are they|is it) true to size?|(do they|does it) (run|fit) (big|large|tight|narrow)?|is there a size (chart|guide)?
  party:
    slots: party size, group size, table size, party
    rules:
      slot: "{name}|party size|number of people|group size"
      named: (a table|a booking|room|space) for {v}|a (party|group) of {v}|{v} (people|guests)
      trait: for {v} [people]
      after: for {v} [people]
      slot_ask_about: how many (people|guests) (does {it} (seat|take|fit)|is {it} for)?
  brand:
    slots: brand, make, manufacturer, maker, label, designer
    rules:
      slot: "{name}|{name}|brand|make|label|manufacturer"
      thing: (something|anything|one) (by|from|made by) {v}|a {v} <item>|{v}
      topic: "{v}|{v}|{v} (<items>|products|stuff)|anything (by|from) {v}"
      trait: (by|from|made by) {v}|{v}
      before: "{v}"
      after: (by|from|made by) {v}
      slot_any: (i don't (care|mind)|it doesn't matter) who (makes|made) it
      slot_ask_about: who (makes|made|designed|manufactures) {it}?|(what|which) (brand|make|label) is {it}?|who is {it} (by|made by)?|which company makes {it}?
      slot_ask: (what|which) (brand|make|label) (are they|are these|are those|is that)?|who makes (them|these|those)?|<ask_by_name>
  material:
    slots: material, fabric, materials
    everywhere: *shopping
    rules:
      slot: "{name}|material|fabric"
      thing: (something|one) (in|made of|made from) {v}|a {v} <item>|{v}
      topic: "{v}|{v}|{v} (<items>|fabric)|anything made of {v}"
      trait: (made of|made from|in) {v}|{v}
      before: "{v}"
      after: (made of|made from|in) {v}
      slot_dislike: i'm allergic to {v}|{v} (makes me itch|irritates my skin|is too hard to wash)|<dislike_by_slot>
      slot_any: (i don't (care|mind)|it doesn't matter) what it's made (of|from)
      slot_ask_about: what('s| is) {it} made (of|from|out of)?|(what|which) (fabric|material) is {it}?|<do_you_know> what {it} is made of|is {it} (real|pure|genuine) (leather|wool|cotton|suede|silk)?
      slot_ask: |
        3* what (are they|are these|are those|is it) made (of|from|out of)?
        2* (is it|are they|is that) [real|pure|100%] (cotton|leather|wool|linen|silk|polyester)[ or (synthetic|a mix|fake)]?
        2* <ask_by_name>
  director:
    slots: director, directed by, directors, filmmaker
    people: true
    everywhere: &films
      item: film|movie|movie|flick
      items: films|movies
      use: watch|see|watch|put on|stream
      domain_aside: it's movie night|i've got the evening free|the popcorn is ready|i can't sleep|i haven't seen anything good lately
    rules:
      slot: director|director|filmmaker
      named: (a <item>|something|<items>) directed by {v}|{v} as [the] director|the director {v}
      thing: <named>|(something|a <item>|<items>) (by|from) {v}|a {v} <item>|one of {v}'s <items>
      topic: "{v}|{v}'s (<items>|work)|{v} <items>|<named>"
      trait: (directed by|by) {v}
      after: (directed by|by|from) {v}
      slot_any: (i don't (care|mind)|it doesn't matter) who (directed|made|directs) it
      slot_take: (more|something else|what else is there) (by|from) (him|her|that director)
      slot_ask_about: who (directed|made|directs|was behind) {it}?|who is {it} (by|directed by)?
  actor:
    slots: actor, actors, cast, star, starring, actress, lead
    people: true
    everywhere: *films
    rules:
      slot: "{name}|actor|cast|lead|star"
      named: (a <item>|something|<items>) (starring|featuring) {v}|{v} in the (lead|cast)|the actor {v}
      thing: <named>|(something|a <item>|<items>) with {v} [in it]|a {v} <item>
      topic: "{v}|{v}'s (<items>|acting)|{v} <items>|anything with {v} [in it]|<named>"
      trait: (starring|with|featuring) {v}
      after: (starring|with|featuring) {v}
      slot_any: (i don't (care|mind)|it doesn't matter) who('s in it| stars| plays the lead)
      slot_take: (more|something else|what else is there) (with|starring) (him|her|that actor)
      slot_ask_about: who('s| is| stars| acts| plays the lead| appears) in {it}?|who does {it} star?
  genre:
    slots: genre, genres
    rules:
      slot: genre|genre|(kind|type|sort) of <item>
      thing: a [good] {v:one}|a {v} <item>|{v} <items>|some {v:many}|something {v}
      topic: "{v}|{v:many}|{v} <items>"
      trait: a {v:one}|{v}
      before: "{v}"
      slot_ask_about: what (kind|type|sort) of <item> is {it}?|what genre is {it}?
    synonyms: |
      comedy, funny, comedies
      horror, scary
      science fiction, sci-fi, scifi
      romance, romantic, love story
      animation, animated, cartoon
  country:
    slots: country, nationality, country of origin
    rules:
      thing: (something|a <item>|<items>) (from|made in) {v}|a {v} <item>
      topic: "{v}|{v} <items>|<items> from {v}"
      trait: (from|made in) {v}
      after: (from|made in) {v}
      slot_any: (i don't (care|mind)|it doesn't matter) where it('s from| was made| comes from)|from anywhere is fine
      slot_ask_about: where (is {it} from|was {it} made|does {it} come from)?|(what|which) country is {it} from?
  era:
    slots: era, decade, year, period
    rules:
      thing: (something|a <item>|<items>) from [the] {v}|a {v} <item>
      topic: "[the] {v}|{v} <items>|anything from [the] {v}"
      trait: (from|made in) [the] {v}
      after: (from|made in) [the] {v}
      slot_any: old or new[,] (i don't mind|either is fine)|(i don't (care|mind)|it doesn't matter) (how old it is|when it was made)
      slot_ask_about: how old is {it}?|(what|which) (era|decade|period) is {it} from?
  release:
    slots: release date, release, released, release year, premiere
    rules:
      slot_ask_about: when (did {it} (come out|premiere|open)|was {it} released|does {it} come out)?
  rating:
    slots: rating, score, ratings, reviews, review score, critic rating
    rules:
      slot: "{name}|rating|score|reviews"
      slot_any: (i don't (care|mind)|it doesn't matter) (how it's rated|what the reviews say)
      slot_ask_about: how (is {it} rated|good is {it}|did {it} score|well reviewed is {it})?|is {it} (any good|well rated)?|what do (people|critics) (think of|say about) {it}?
  length:
    slots: length, duration, runtime, running time
    rules:
      slot: "{name}|length|duration|running time"
      slot_any: (i don't (care|mind)|it doesn't matter) how long it (is|takes)
      slot_ask_about: how long (is {it}|does {it} (last|run|take))?|how many (minutes|hours) is {it}?
  plot:
    slots: plot, synopsis, summary, description, introduction, story
    rules:
      slot: "{name}|plot|story|summary|synopsis"
      slot_ask_about: what('s| is) {it} about?|what happens in {it}?|tell me (about|more about|a bit about) {it}|can you (describe|sum up) {it}?
  stock:
    slots: stock, availability, in stock
    rules:
      slot_ask_about: is {it} (in stock|available|sold out)?|do you still have {it}?
  delivery:
    slots: delivery, shipping, delivery time
    rules:
      slot_ask_about: (when|how soon) (would|will|can) {it} (arrive|get here|ship)?|can you deliver {it}?
  departure:
    slots: departure, origin, from, from city, from location
    rules:
      named: (one|a trip) (from|leaving from|departing from) {v}|{v} as the starting point
      trait: (from|leaving from|departing from) {v}
      after: (from|leaving from) {v}
      slot_ask_about: where does {it} (leave|depart|start) from?
  destination:
    slots: destination, to, to city, to location
    rules:
      named: (one|a trip) (to|going to|arriving in) {v}|{v} as the destination
      trait: (to|going to|heading to) {v}
      after: (to|going to) {v}
      slot_ask_about: where does {it} (go|end up|arrive)?
