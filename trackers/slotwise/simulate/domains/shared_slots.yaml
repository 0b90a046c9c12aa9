# The slots that several domains list under `shared`. `specification.py` describes the fields.
colour/color/shade: {about: Colour of the item/Preferred color, multi: true, values: [black, white, red, blue, green, yellow, pink, purple/violet, orange, brown, grey/gray, navy/dark blue, beige, cream/off white, teal, burgundy/maroon, silver, gold, olive, turquoise, light blue/sky blue]}
price level/price range/pricerange/budget/cost: {about: Price bracket/How expensive it is, values: [cheap/inexpensive/low cost, moderate/mid range/reasonably priced, expensive/pricey/upmarket]}
tier/price tier/range: {about: Price tier/Product line by price, values: [budget/entry level, standard, premium/high end, luxury]}
area/part of town/district: {about: Part of town/Area of the city, values: [north/northern, south/southern, east/eastern, west/western, centre/center/downtown]}
neighbourhood/neighborhood/location: {about: Neighbourhood to search in/Preferred district, multi: true, values: [old town, riverside, harbour/harbor, midtown, uptown, chinatown, university district, west end, airport, suburbs, financial district, hillside, market square]}
condition/state: {about: Condition of the item/Whether it is new or used, values: [new/brand new, used/second hand/pre-owned, refurbished/reconditioned, open box, vintage]}
size: {about: Size of the item/Size that the customer needs, values: [extra small/xs, small, medium, large, extra large/xl, xxl]}
gender/department/section: {about: Who it is made for/Department of the shop, values: [men/mens/male, women/womens/ladies, kids/children, unisex]}
delivery/shipping/delivery method: {about: How the order is delivered/Shipping option, values: [standard/regular, express/fast, same day, click and collect/store pickup, courier, locker]}
occasion/event: {about: The occasion/What is being celebrated, values: [birthday/bday, wedding, anniversary, graduation, christmas/xmas, retirement, baby shower, housewarming, engagement, valentines day]}
level/skill level/experience: {about: Level of experience/How skilled the customer is, values: [beginner/novice, intermediate, advanced, expert/professional]}
weekday/day/day of week: {about: Day of the week/Preferred weekday, replaced_by: date, multi: true, values: [monday/mon, tuesday/tues, wednesday, thursday/thurs, friday/fri, saturday, sunday]}
daypart/time of day/period: {about: Part of the day/Preferred time of day, replaced_by: time, values: [morning, lunchtime/midday, afternoon, evening]}
urgency/priority: {about: How urgent it is/Priority of the request, values: [low, normal/routine, high, urgent/emergency]}
frequency/schedule: {about: How often it recurs/Frequency of the service, values: [one-off/just once, weekly/every week, fortnightly/every two weeks, monthly/every month, quarterly]}
language: {about: Preferred language/Language that is used, values: [english, spanish, french, german, italian, mandarin/chinese, japanese, korean, arabic, portuguese, hindi, polish]}
diet/dietary/dietary needs: {about: Dietary requirement/Special diet, multi: true, values: [vegetarian/veggie, vegan/plant based, gluten free/no gluten, halal, kosher, dairy free, nut free, low carb/keto]}
property/property type/home type: {about: Kind of property/Type of home, values: [apartment/flat, house, studio, bungalow, townhouse, cottage, loft, villa, duplex]}
room/space: {about: Room of the home/Which room it is for, multi: true, values: [kitchen, bathroom, bedroom, living room/lounge, hallway/hall, office/study, garage, basement/cellar, dining room, attic]}
style/look: {about: Design style/The look that the customer wants, values: [modern/contemporary, classic/traditional, rustic, minimalist, industrial, scandinavian/nordic, retro, bohemian/boho]}
mode/format/setting: {about: Where it takes place/Format of the session, values: [online/remote/virtual, in person/face to face, by phone, hybrid]}
price/budget/cost/spend: {type: number, range: true, unit: currency, about: Price of one item/How much the customer wants to spend/Price range, values: [8, 400]}
high price/price/budget: {type: number, range: true, unit: currency, about: Price that the customer will pay/Budget for the purchase, values: [150, 4000]}
quantity/qty/count/number of items: {type: integer, about: How many items to order/Number of units/Quantity wanted}
rating/min rating/review score: {type: number, range: true, about: Average customer rating out of 5/Review score}
delivery date/needed by/arrival date: {type: date, range: true, about: Date on which the order should arrive/Day of delivery}
date/day/booking date: {type: date, identifier: true, about: Date of the booking/Day of the appointment/Preferred date}
time/start time/booking time: {type: time, about: Time of the booking/Start time between 9 am and 6 pm/Preferred time from 08:00 to 17:30}
evening time/time/start time: {type: time, about: Time at which it starts/Start time between 5 pm and 11 pm/Time from 12:00 to 22:00}
time window/time/arrival window: {type: time, range: true, about: Time at which the customer is available/Time of the visit between 8 am and 7 pm}
start date/from date/first day: {type: date, identifier: true, about: Date on which it starts/First day}
end date/until date/last day: {type: date, about: Date on which it ends/Last day}
people/party size/guests/number of people: {type: integer, about: Number of people/How many people are coming/Size of the group}
hours/duration: {type: integer, unit: hours, about: Duration in hours/Number of hours, values: [1, 8]}
minutes/duration/length: {type: integer, unit: minutes, about: Duration in minutes/Length of the session in minutes}
age: {type: integer, about: Age of the participant/Age in years}
customer name/name/full name/contact name: {type: text, identifier: true, about: Name of the customer/Name for the booking}
phone/phone number/contact number: {type: text, about: Phone number of the customer/Contact phone number}
email/email address: {type: text, identifier: true, about: Email address of the customer/Email for the confirmation}
address/street address: {type: text, about: Street address of the customer/Address to come to}
postcode/zip code/postal code: {type: text, about: Postcode of the customer/Postal code of the address}
reference/booking reference/reference number: {type: text, identifier: true, about: Reference number of the booking/Confirmation code}
order number/order id: {type: text, identifier: true, about: Number of the order/Order reference}
coupon/promo code/voucher code: {type: text, about: Discount code/Coupon code to apply}
notes/instructions/special requests: {type: text, about: Special instructions/Notes for the staff}
city/town/location: {type: text, about: City to search in/Name of the town, values: &cities [Leeds, Denver, Toronto, Lisbon, San Diego, Melbourne, Cape Town, Glasgow, Austin, Osaka, New Orleans, Dublin, Hamburg, Nairobi, Mumbai, Salt Lake City, Lyon, Auckland, Buenos Aires, Milton Keynes]}
origin/from/departure city: {type: text, about: City of departure/Where the trip starts from, values: *cities}
destination/to/arrival city: {type: text, about: Destination of the trip/City of arrival, values: *cities}
gift wrap/gift wrapping: {type: boolean, about: Whether to include gift wrapping/Whether the order needs gift wrap}
in stock/available now: {type: boolean, about: Whether the item is in stock}
on sale/discounted: {type: boolean, about: Whether the item is on sale}
parking/has parking: {type: boolean, about: Whether it has parking/Whether parking is available}
wheelchair access/accessible: {type: boolean, about: Whether it has wheelchair access/Whether step-free access is needed}
insurance/add insurance: {type: boolean, about: Whether to add insurance/Whether insurance is included}
