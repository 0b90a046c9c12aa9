restaurant/restaurants/dining:
  about: Find restaurants and reserve tables
  intents: {find restaurant/search: Find a restaurant, book table/reserve: Reserve a table/Book a table}
  follow_ups: {cancel booking: Cancel a reservation}
  slots:
    food/cuisine/food type: {about: Cuisine of the restaurant/Type of food, multi: true, values: [italian, chinese, indian, thai, french, mexican, japanese, greek, turkish, korean, lebanese, spanish, vietnamese, british, american, ethiopian, seafood, steakhouse, caribbean, portuguese, moroccan, persian, polish, barbecue/bbq]}
    seating/table: {about: Where to sit, values: [indoor/inside, outdoor/outside/terrace, bar, booth, private room]}
    atmosphere/vibe: {about: Atmosphere of the restaurant, values: [casual/relaxed, romantic, lively, quiet, family friendly, formal]}
    restaurant name/restaurant: {type: text, about: Name of the restaurant, values: [The Olive Tree, Casa Lupe, Golden Wok, Chez Martin, Saffron House, Tonino's, The Salt Room, Little Hanoi, Ember and Oak, Bistro 21]}
  shared: [area, price level, diet, people, date, evening time, city, customer name]
  requestable: [address, phone, postcode, opening hours, menu]
pizza/pizzeria:
  about: Order pizza
  shop: true
  intents: {order pizza/order: Order a pizza}
  follow_ups: {track order: Track an order, cancel order: Cancel an order}
  slots:
    toppings/topping: {about: Toppings on the pizza, multi: true, values: [pepperoni, mushrooms, olives, ham, pineapple, onions, peppers, anchovies, spinach, jalapenos, extra cheese, sweetcorn/corn]}
    crust/base: {about: Type of crust, values: [thin, deep pan/thick, stuffed, sourdough, gluten free]}
    pizza size/size: {about: Size of the pizza, values: [personal, small, medium, large/big, family]}
    sauce: {about: Sauce on the base, values: [tomato, barbecue/bbq, pesto, garlic]}
    order type/service: {about: How the customer gets the order, values: [delivery/delivered, pickup/collection, dine in/eat in]}
  shared: [quantity, evening time, address, phone, coupon]
  requestable: [total, waiting time, allergens, calories]
coffee/cafe/coffee bar:
  about: Order drinks from a cafe
  shop: true
  intents: {order drink/order: Order a drink}
  slots:
    drink/beverage: {about: The drink, values: [latte, cappuccino, espresso, americano, flat white, mocha, hot chocolate/cocoa, chai, matcha, cold brew]}
    milk: {about: Type of milk, values: [whole/full fat, skimmed/skim, oat, soy/soya, almond, coconut]}
    cup size/size: {about: Size of the cup, values: [small, regular/medium, large]}
    syrup/flavour: {about: Syrup to add, multi: true, values: [vanilla, caramel, hazelnut, cinnamon, peppermint]}
    temperature: {about: How it is served, values: [hot, iced/cold, extra hot]}
    decaf: {type: boolean, about: Whether the drink is decaf}
  shared: [quantity, time, customer name]
  requestable: [price, caffeine, calories]
bakery/cakes:
  about: Order cakes from a bakery
  shop: true
  intents: {order cake/order: Order a cake}
  follow_ups: {change order: Change an order}
  slots:
    flavour/flavor/sponge: {about: Flavour of the cake, multi: true, values: [chocolate/choc, vanilla, lemon, carrot, red velvet, coffee, strawberry, coconut]}
    icing/frosting: {about: Icing on the cake, values: [buttercream, fondant, ganache, cream cheese, whipped cream]}
    shape: {about: Shape of the cake, values: [round, square, heart, tiered, sheet]}
    servings/portions: {type: integer, unit: servings, about: Number of servings, values: [6, 80]}
  shared: [occasion, diet, price, delivery date, customer name, notes]
  requestable: [price, allergens, notice period]
wine/wine merchant:
  about: Shop for wine
  shop: true
  intents: {find wine/recommend: Find a wine, order wine/buy: Order wine}
  slots:
    wine type/style: {about: Style of wine, multi: true, values: [red, white, rose, sparkling/fizz/bubbly, dessert, port]}
    grape/variety: {about: Grape variety, multi: true, values: [merlot, malbec, pinot noir, chardonnay, riesling, sauvignon blanc, shiraz/syrah, tempranillo]}
    country/region: {about: Country of origin, multi: true, values: [france/french, italy/italian, spain/spanish, chile/chilean, australia/australian, argentina, south africa, new zealand]}
    sweetness: {about: How sweet it is, values: [dry, off dry, medium, sweet]}
    vintage/year: {type: integer, range: true, about: Year of the vintage, values: [1998, 2025]}
    bottles: {type: integer, unit: bottles, about: Number of bottles, values: [1, 24]}
  shared: [price, price level, delivery date]
  requestable: [price, alcohol content, food pairing]
groceries/supermarket:
  about: Order groceries
  shop: true
  intents: {order groceries/shop: Order groceries, book delivery/delivery slot: Book a delivery}
  slots:
    items/products: {about: Products to buy, multi: true, values: [milk, bread, eggs, rice, pasta, apples, bananas, tomatoes, cheese, butter, potatoes/spuds, yoghurt/yogurt, orange juice, flour]}
    store/branch: {about: Branch of the supermarket, values: [high street, retail park, mill road, harbour, northgate]}
    substitutions/if unavailable: {about: What to do if a product is missing, values: [closest match, call me, refund]}
    organic: {type: boolean, about: Whether the products are organic}
  shared: [diet, delivery, delivery date, time window, address, price]
  requestable: [total, delivery fee, minimum order]
recipes/cooking:
  about: Find recipes
  intents: {find recipe/suggest: Find a recipe, save recipe/save: Save a recipe}
  slots:
    course/meal: {about: Course of the meal, values: [breakfast, lunch, dinner/supper, dessert/pudding, snack, starter/appetizer]}
    ingredient/ingredients: {about: Ingredient to cook with, multi: true, values: [tofu, lentils, aubergine/eggplant, mushrooms, rice, potatoes, chickpeas, courgette/zucchini, coriander/cilantro, garlic, noodles, eggs]}
    method/cooking method: {about: How it is cooked, multi: true, values: [baked, grilled, fried, steamed, slow cooked, raw]}
    spice/heat: {about: How spicy it is, values: [mild, medium, hot/spicy, very hot]}
    cooking time/minutes: {type: integer, range: true, unit: minutes, about: Cooking time in minutes}
  shared: [diet, level, people]
  requestable: [calories, ingredients list, equipment]
catering/caterer:
  about: Arrange catering for events
  intents: {book catering/book: Book catering, get quote/quote: Get a quote}
  slots:
    service style/serving: {about: How the food is served, values: [buffet, plated/sit down, canapes/finger food, food truck, boxed lunch]}
    menu/cuisine: {about: Cuisine of the menu, multi: true, values: [mediterranean, mexican, indian, barbecue/bbq, sushi, afternoon tea, middle eastern]}
    drinks/bar: {about: Drinks to serve, multi: true, values: [soft drinks, wine, beer, cocktails, tea and coffee]}
    guests/headcount: {type: integer, about: Number of guests, values: [10, 250]}
  shared: [occasion, diet, date, evening time, address, high price]
  requestable: [price per head, deposit, staff]
bars/nightlife/pubs:
  about: Find a bar for the evening
  intents: {find bar/search: Find a bar, reserve table/book: Reserve a table}
  slots:
    venue type/kind: {about: Kind of venue, values: [pub, cocktail bar, wine bar, nightclub/club, beer garden, rooftop bar, brewery/taproom]}
    entertainment: {about: Entertainment on offer, multi: true, values: [live music/live band, karaoke, quiz/trivia, darts, pool, comedy, dancing]}
    dress code: {about: Dress code of the venue, values: [casual, smart casual, formal, fancy dress]}
  shared: [neighbourhood, price level, people, date, evening time, rating]
  requestable: [address, closing time, entry fee, phone number]
