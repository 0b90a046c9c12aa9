# How to read descriptions, and how to say numbers, dates and times.
language: en
patterns:
  slot: |
    ^(?:the |an? )?(?!how|what|wh[eio]|if |true|boolean)((?:[a-z'-]+ ){0,4}?[a-z'-]+)(?: (?:at|on|in|for|by|to|from|with|that|which|who|where|when|under|is)\b|[,.(;:]|$)
    ^(?:the |an? )?\w+'s (\w+(?: \w+)?)$
    ^(?:the |an? )?(\w+) of (?:the|your) \w+$
  owner: |
    \b(?!user|customer)(\w+)'s\b
    \b(?<!number )of (?:the|your|an?) (?!user|customer)(\w+)\.?$
    ^(?!(?:user|customer|first|last|full) )(\w+) (?:name|age|make|model)$
  counted: |
    \b(?:how many|number of|count of|num of|num) (?!(?:the|to|of|are|is|will|do|should)\b)(\w+)
    ^(\w+) count$
    \bin (minutes|hours|days|nights|weeks|months|years)\b
    ^(nights|days|hours|weeks|minutes|guests|adults|children|kids|rooms|bedrooms|bathrooms|seats|tickets|bags)$
  feature: |
    ^(?:whether|if|true if)\b.*? (?:has|have|offers?|wants?|needs?|includes?|allows?|serves?|requires?|is|are|be) (?:an? |the |to )?((?:[\w-]+ ){0,2}[\w-]+)\.?$
    ^(?:whether|if|true if)\b.*? (?:has|have|offers?|wants?|needs?|includes?|requires?|add) (an? (?:[\w-]+ ){0,2}[\w-]+)\.?$
    ^(?:has |is |with |needs? |wants? |include |offers |serves |add )?(?!whether|if )((?:[\w-]+ ){0,2}?[\w-]+)(?: needed| required| included| wanted)?$
  agent: '\b(?:which|when|where) (the \w+) (?!is\b|are\b|has\b|was\b|wants\b|would\b)\w+'
  predicate: '\b(?:which|when|where) the \w+ (?:may |should |will |must |can )?(?!(?:is|are|has|was|wants|would)\b)(\w+?)(?:(?<=[cs]h)es|s)?\b((?: up| off| the \w+)?)'
  verb: '^([a-z]+(?: (?:for|up|out|off))?)'
  object_noun: |
    ^\w+(?: (?:for|up|out|off))? (?:(?:an?|the|some|your|new|existing) )*((?:[\w-]+ ){0,2}?[\w-]+)(?: (?:to|for|at|in|on|with|by|from|that|which|based|of|and|or|near)\b|[,.]|$)
    ^\w+(?: (?:for|up|out|off))? (?:(?:an?|the|some|your|new|existing) )+[\w-]+ (?!(?:to|for|at|in|on|with|by|from|of|and|or)\b)([\w-]+)(?: (?:to|for|at|in|on|with|by|from|that|which|based|of|and|or|near)\b|[,.]|$)
  purpose_verb: |
    \bto (\w+(?: up| off)?) (?:an?|the|your) \w+
    \b(\w{4,})ing (?:appointment|session|service|visit)
  purpose_noun: '\bto \w+(?: up| off)? (?:an?|the|your) (?!(?:customer|user|passenger|guest|client|patient|caller|traveller|rider)s?\b)(\w+)'
thesaurus:
  appointment: booking, slot, appt, session, visit
  reservation: booking
  booking: reservation
  table: reservation
  restaurant: place to eat
  hotel: place to stay, room
  taxi: cab, ride, car
  ride: cab, lift, car
  flight: plane ticket
  movie: film
  film: movie
  song: track, tune
  apartment: flat, place
  delivery: drop-off
  pickup: pick-up, pick up, collection
  collect: pick up, pick up, pick up, fetch, come and get, come for, get
  pick up: collect, fetch, come and get
  deliver: bring, send, drop off
  repair: fix, look at, mend
  fix: repair, look at
  arrive: get here, come, turn up, be here, be delivered
  come: arrive, come round, be here, swing by
  start: begin
  transfer: send, move, wire
  send: transfer
  pay: settle
  play: put on, start
  rent: hire
  report: log, flag
  return: send back
  child: son, daughter, kid
  children: kids
  car: vehicle
  people: persons, guests
  guests: people
  tickets: seats
  items: pieces, units
  bedrooms: beds
words:
  numbers: zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen
  ones: one, two, three, four, five, six, seven, eight, nine
  tens: twenty, thirty, forty, fifty, sixty, seventy, eighty, ninety
  # A slash separates the forms of one entry.
  weekdays: |
    Monday/Monday/monday/monday/monday/mon, Tuesday/Tuesday/tuesday/tuesday/tuesday/tues/tue
    Wednesday/Wednesday/wednesday/wednesday/wednesday/wed/weds, Thursday/Thursday/thursday/thursday/thursday/thurs/thu
    Friday/Friday/friday/friday/friday/fri, Saturday/Saturday/saturday/saturday/saturday/sat, Sunday/Sunday/sunday/sunday/sunday
  months: |
    January/january/Jan, February/february/Feb, March/march, April/april/Apr, May/may, June/june, July/july
    August/august/Aug, September/september/Sept, October/october/Oct, November/november/Nov, December/december/Dec
  ordinals: 1st, 2nd, 3rd, 4th, 5th, 6th, 7th, 8th, 9th, 10th, 11th, 12th, 13th, 14th, 15th, 16th, 17th, 18th, 19th, 20th, 21st, 22nd, 23rd, 24th, 25th, 26th, 27th, 28th, 29th, 30th, 31st
  days: |
    first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth, eleventh, twelfth, thirteenth, fourteenth
    fifteenth, sixteenth, seventeenth, eighteenth, nineteenth, twentieth, twenty-first, twenty-second, twenty-third
    twenty-fourth, twenty-fifth, twenty-sixth, twenty-seventh, twenty-eighth, twenty-ninth, thirtieth, thirty-first
  currencies: usd, usd, gbp, eur
  symbols_usd: $
  symbols_gbp: £
  symbols_eur: €
  symbols_cny: ¥
  symbols_jpy: ¥
  symbols_inr: ₹
  units_usd: dollars, dollars, dollars, bucks, bucks, USD
  units_gbp: pounds, pounds, quid
  units_eur: euros, euros, euro, EUR
  units_cny: yuan, RMB
  units_jpy: yen
  units_inr: rupees
rules:
  number_tens: "{a} {b}|{a}-{b}"
  number_hundred: "{a} hundred"
  number_one_hundred: a hundred|a hundred|one hundred
  number_hundreds: "{a} hundred and {b}"
  amount_with_symbol: "{unit}{v}|{unit}{v}|{unit}{v}|{unit}{v}|{unit}{v}|{unit}{v}|{v}{unit}"
  amount_with_unit: "{v} {unit}"
  date_today: today|today|today|today|today|today|this afternoon
  date_tomorrow: tomorrow|tomorrow|tomorrow|tomorrow|tomorrow|tomorrow|tmrw
  date_after_tomorrow: the day after tomorrow|day after tomorrow
  date_weekday: "{weekday}|{weekday}|{weekday}|{weekday}|{weekday}|this {weekday}|this {weekday}|this coming {weekday}"
  date_coming_weekday: "{weekday}"
  date_next_week: next {weekday}|next {weekday}|{weekday} next week
  date_of_month: the {ordinal}|the {ordinal}|the {ordinal}|the {ordinal}|the {ordinal}|{weekday} the {ordinal}|{weekday} the {ordinal}|the {day}
  date_full: |
    3* {month} ({d}|{ordinal})|({d}|{ordinal}) {month}|the {ordinal} of {month}
    {month} the {ordinal}|{weekday} {d} {month}|{weekday}, {month} {ordinal}|the {day} of {month}
  date_with_year: "{d} {month} {year}|{month} {d}, {year}|{month} {ordinal} {year}"
  date_numeric: "{m}/{d}|{d}/{m}"
  date_month_end: the end of the month|end of the month|the end of this month
  date_week_after: a week (from|on) {weekday}
  date_in_days: in {n} days|in {n} days|{n} days from (now|today)
  date_in_weeks: in {n} weeks|{n} weeks from (now|today)
  date_in_one_week: in a week|a week from (now|today)|in one week
  time_noon: noon|midday|12 noon
  time_24: "{hh}:{mm}"
  time_digits: "{h}:{mm}|{h}:{mm}|{h}:{mm}|{h}:{mm}|{h}.{mm}"
  time_digits_whole: "{h}|{h}|{h}|{h}|{h}|{h}:00"
  time_whole: "{hour}|{hour}|{hour} o'clock|{h} o'clock|{hour}|{hour} o'clock|{h}ish"
  time_half: half past ({hour}|{hour}|{h})|half past {hour}|{hour} thirty|half {hour}
  time_quarter_past: quarter past ({hour}|{h})|quarter past {hour}|{hour} fifteen
  time_quarter_to: quarter to ({next_hour}|{next_h})|quarter to {next_hour}|{hour} forty-five
  time_minutes: "{hour} {minute}"
  time_am: "{v}am|{v}am|{v}am|{v} am|{v} am|{v} AM|{v}AM|{v} a.m."
  time_pm: "{v}pm|{v}pm|{v}pm|{v} pm|{v} pm|{v} PM|{v}PM|{v} p.m."
  time_morning: "{v} in the morning"
  time_afternoon: "{v} in the afternoon"
  time_evening: "{v} in the evening"
tidy:
  "\\b(?:on|for|by|until|to|before|than|is|be) (?=in␣\\w+␣(?:day|week))": ""
  "\\bon (?=tomorrow|tmrw|today|(?:the␣)?day␣after|next␣|this␣|\\w+␣\\w+␣from␣)": ""
  "\\b(a) (?=[AEIO]|8\\d?\\b|1[18]\\b)": "an "
  "\\bx(?=(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|\\w+ty)[\\U000f0000-\\U000ffffd␣])": "times "
  "\\ba one\\b": one
  "\\bno an? ": "no "
  "\\b(?:reserve|book) (?=(?:an?|the) (?:reservation|booking)\\b)": "make "
  "\\bhim (?=needs|is|could|has)": "he "
  "\\bher (?=needs|is|could|has)": "she "
  "\\b(pick|drop) (up|off) (him|her|them|it|me|us)\\b": "\\1 \\3 \\2"
  "\\b(actually|sorry|also|please|oh|and|now),? \\1\\b": "\\1"
  "\\bme (?:needs|has|will need) to\\b": i need to
  "\\bus (?:needs|has|will need) to\\b": we need to
  "\\b(?:my|our) (?=(?:an?|the|some|both|half)\\b)": ""
  "(a␣couple.) (?=(?!please|thanks)\\w+s\\b)": "\\1 of "
  "\\b((?:today|days?|weeks?|now|afternoon)\\W) (?:morning|afternoon)": "\\1"
  "\\b(?:just|only|x) ?(?=both\\b)": ""
  "\\.\\.(?<!\\.\\.\\.)(?!\\.)": "."
