# Text values. They mix real and invented words, so that a tracker must learn the context and not the value.
language: en
rules:
  onset: b|b|br|c|ch|cl|d|d|dr|f|fl|g|gr|h|j|k|k|l|l|m|m|n|p|pr|qu|r|r|s|sh|sk|st|t|t|th|tr|v|w|y|z
  vowel: a|a|a|e|e|i|i|o|o|u|ai|ee|oo|ou|ia
  coda: n|r|l|s|m|x|ck|tt|nd|ff|sh|rt|lly|bble|ng|ra|na|ko|zzy
  invented_word: <onset><vowel>(<coda>|<coda>|<onset><vowel>|<onset><vowel><coda>|(n|r|l|s)<onset><vowel>[<coda>])
  first_name: |
    3* Aaron|Abdul|Ada|Aisha|Alex|Alice|Amir|Amy|Ana|Andre|Anna|Ben|Beth|Bill|Carlos|Carmen|Chen|Chloe|Chris|Claire|Dan|Dave|Deepa|Diego|Elena|Ella|Emeka|Emma|Eric|Fatima|Finn|Frank|Gemma|George|Grace|Hana|Harry|Helen|Hugo|Ian|Imran|Ines|Isla|Ivan|Jack|Jade|James|Jen|Jo|John|Jorge|Julia|Kate|Ken|Kim|Kofi|Lars|Laura|Leo|Li|Liam|Lucy|Luis|Marco|Maria|Mark|Maya|Mei|Mike|Mo|Nadia|Nick|Nina|Noah|Olga|Omar|Owen|Pat|Paul|Pedro|Priya|Rachel|Raj|Rob|Rosa|Ruth|Sam|Sara|Sean|Sofia|Sue|Tariq|Tess|Tom|Uma|Vera|Wei|Will|Yuki|Yusuf|Zara|Zoe
  surname: |
    3* Adams|Ahmed|Ali|Baker|Banks|Bell|Brown|Campbell|Carter|Chan|Clarke|Cohen|Costa|Cruz|Davies|Diaz|Dubois|Evans|Fischer|Fox|Garcia|Gupta|Hall|Harris|Hughes|Ito|Jackson|Jensen|Jones|Kaur|Kelly|Khan|King|Kowalski|Lee|Lopez|MacLeod|Martin|Meyer|Miller|Moore|Murphy|Nakamura|Nguyen|Novak|O'Brien|O'Neill|Okafor|Park|Patel|Perez|Petrov|Reid|Rossi|Santos|Shah|Silva|Singh|Smith|Smith-Jones|Stone|Taylor|Turner|van Dijk|Walker|Wang|Ward|Webb|Wilson|Wood|Wright|Young
    {word}
  common_noun: |
    3* Acorn|Anchor|Apple|Arrow|Banjo|Bagel|Bamboo|Basil|Bean|Beacon|Bell|Berry|Biscuit|Blossom|Bolt|Boots|Bramble|Bridge|Brook|Bubbles|Button|Candle|Captain|Cashew|Castle|Cedar|Cherry|Chip|Cloud|Clover|Cocoa|Comet|Cookie|Copper|Crayon|Crown|Crumble|Daisy|Domino|Dumpling|Echo|Ember|Fable|Fern|Fig|Forest|Frost|Fudge|Garden|Ginger|Harbor|Hazel|Hermit|Honey|Ivy|Jazz|Kiwi|Lantern|Lemon|Linen|Lotus|Mango|Maple|Marble|Meadow|Mill|Mochi|Moon|Mosaic|Muffin|Noodle|Nugget|Oak|Ocean|Olive|Onyx|Orchard|Opal|Peach|Peanut|Pearl|Pebble|Pepper|Pickle|Pilot|Pine|Pixel|Plum|Poppy|Pretzel|Pudding|Pumpkin|Ribbon|River|Riddle|Rocket|Rose|Saffron|Scout|Shadow|Spark|Sprout|Star|Storm|Sugar|Summit|Taco|Thistle|Timber|Toast|Toffee|Tulip|Velvet|Waffle|Walnut|Willow|Wonder|Zephyr
  common_adjective: Blue|Brave|Bright|Broken|Golden|Grand|Green|Happy|Hidden|High|Last|Little|Lonely|Long|Lost|Lucky|New|Old|Quiet|Red|Royal|Secret|Silent|Silver|Sweet|Twin|White|Wild
  any_word: <common_noun>|<common_noun>|<surname>|{word}|{word}
  full_name: <first_name> <surname>|<first_name> <surname>|<first_name> <surname>|{word} <surname>|<first_name>|<first_name>|<surname>|{word}
  digit: 0|1|2|3|4|5|6|7|8|9
  nonzero: 1|2|3|4|5|6|7|8|9
  letter: A|B|C|D|E|F|G|H|J|K|L|M|N|P|Q|R|S|T|V|W|X|Y|Z
  city_name: |
    3* Amsterdam|Athens|Atlanta|Austin|Bath|Berlin|Boston|Brighton|Bristol|Cairo|Cambridge|Cape Town|Chicago|Delhi|Denver|Dublin|Edinburgh|Fremont|Glasgow|Hong Kong|Houston|Istanbul|LA|Lagos|Las Vegas|Leeds|Lima|Lisbon|London|Los Angeles|Madrid|Manchester|Melbourne|Mexico City|Miami|Milan|Mumbai|Nairobi|New York|NYC|Oakland|Oslo|Oxford|Paris|Phoenix|Portland|Prague|Reading|Rome|San Diego|San Francisco|San Jose|Santa Rosa|Seattle|Seoul|SF|Singapore|St Albans|Sydney|Tokyo|Toronto|Vancouver|Vienna|York
    2* [Port|San|New|East|Upper|Lake] {word}|{word}(ton|ville|ford|bury|field)|<common_noun> (Hill|Creek|Falls|Bay|Valley)
  street_type: Road|Road|Street|Street|Avenue|Lane|Lane|Close|Drive|Way|Crescent|Court|Terrace|Place|Gardens|Grove|Row|Square|Hill|Mews|Walk|Boulevard|Rd|St|Ave|Ln|Dr
  street: <any_word> <street_type>|<any_word> <street_type>|<any_word>(field|wood|bank|gate) <street_type>|(<common_adjective>|Church|Station|Park|Main|Market|Victoria|North|West|Queen's|St John's) [<common_noun>] <street_type>
  house_number: <nonzero>|<nonzero><digit>|<nonzero><digit>|<nonzero><digit>|<nonzero><digit><digit>|<nonzero>[<digit>](a|b|B)|<nonzero><digit><digit><digit>
  street_address: |
    14* <house_number> <street>
    3* (Flat|flat|Apt|Unit|Apartment) <nonzero>[<digit>|B][,] <house_number> <street>
    3* <house_number> <street>(, <city_name>|, (flat|apt) <nonzero>)|[The] <any_word> (Cottage|House|Farm|Lodge)[, <street>]|<street>
  venue_name: |
    3* [The] <common_adjective> <common_noun>|The <common_noun>|<first_name>'s [<common_noun>|Place|Kitchen]|<common_noun> (and|&) <common_noun>
    3* [The] <any_word> (House|Inn|Grill|Cafe|Bistro|Hotel|Lodge|Studio|Center|Palace|Club|Bar and Grill|Gallery)|(Cafe|Hotel|Casa|Chez|La|El) {word}|{word}
  place_name: <city_name>|<city_name>|<street_address>|<venue_name>|<city_name> (Station|Airport|Central)
  example: <any_word>|<any_word>|<common_adjective> <any_word>|{word} <common_noun>|<common_noun> <common_noun> {word}|[<kind_modifier>] <kind_noun>|<kind_noun>
  kind_modifier: upright|electric|folding|miniature|standard|giant|vintage|hybrid|French|German|Irish|Welsh|Japanese|Italian|English|Swiss|mountain|touring|classic|double|baby|long-range|golden|compact|racing|border
  kind_noun: piano|cello|banjo|tandem|scooter|cruiser|kayak|dinghy|sloop|caravan|camper|boiler|dishwasher|mower|laptop|tablet|orchid|bonsai|fern|maple|sofa|recliner|chronograph|turntable|roadster|hatchback|ukulele|catamaran|bungalow|trombone
roles:
  email:
    rules:
      example: (<first_name>|{word})[.<common_noun>|_<first_name>|<digit><digit>]@(example|mail.example|{word}.example).(com|org|net)
  phone:
    rules:
      example: (07<digit><digit><digit>[ ]<digit><digit><digit>|[+1 ]<nonzero><digit><digit>-555-<digit>|555[ ]0|+44 7<digit><digit> <digit><digit>)<digit><digit><digit>
  postcode:
    rules:
      example: <nonzero><digit><digit><digit><digit>|<letter>[<letter>]<nonzero>[ ]<nonzero><letter><letter>
  code:
    rules:
      example: <letter><letter>[<letter>][-]<digit><digit><digit>[<digit><digit>]|<nonzero><digit><digit><digit><digit>[<digit><digit>]|<letter><digit><letter><letter><digit>[<letter>]|{word}<nonzero><digit>
  note:
    rules:
      example: |
        (leave it|wait|park|meet me) (by|at|behind) the (back door|gate|garage|front desk|<common_noun>)
        (no|extra|allergic to|go easy on the) (nuts|onions|dairy|<common_noun>)|(ring|knock|call) (twice|first|on arrival)
        (happy birthday|congratulations|get well soon|thank you|good luck|running late) [<first_name>]
        (broken|leaking|noisy|cracked|sore|stuck|missing) (screen|tap|door|handle|knee|wheel|pipe|<common_noun>)
  vehicle:
    rules:
      example: |
        3* [Ford] (Focus|Fiesta|Transit)|[Toyota] (Corolla|Yaris|Prius)|[Honda] (Civic|Jazz)|[VW] (Golf|Polo)|BMW [X<nonzero>]|Audi [A<nonzero>]|Tesla [Model 3]|Kia|Volvo|Nissan Leaf|Mini
        2* (Ford|Mazda|Fiat|Skoda|Hyundai|Jeep|Renault) {word}|{word} <letter><nonzero>
  subject_kind:
    rules:
      example: |
        3* (Samsung|Bosch|Sony|Dell|Canon|iPhone|Pixel|Trek|{word}) [<letter><nonzero><digit>|<common_noun>|<nonzero> Pro|{word}]
        5* [<kind_modifier>] <kind_noun>
        3* {word}|<kind_modifier> {word}|{word} <kind_noun>
  person:
    rules:
      example: <full_name>
  provider:
    rules:
      example: <full_name>|<first_name>|Dr[.] <surname>
  creator:
    rules:
      example: <full_name>|<full_name>|The <common_noun>s
  recipient:
    rules:
      example: <full_name>
  dependent:
    rules:
      example: <first_name>|<first_name>|<full_name>|{word}|<common_noun>
  place:
    rules:
      example: <place_name>
  address:
    rules:
      example: <street_address>
  city:
    rules:
      example: <city_name>
  venue:
    rules:
      example: <venue_name>
  dish:
    rules:
      example: "[spicy|vegan|grilled|<common_noun>|{word}] (pizza|curry|noodles|tacos|salad|soup|cake|sushi|burger)|Thai|Italian|Mexican|Korean|Greek|Indian|chocolate|<common_noun>|{word}"
  title:
    rules:
      example: |
        [The] <common_adjective> <common_noun>|<any_word>|<common_noun> (of|in|and) the <common_noun>|<first_name> and <first_name>
        (Return|Night|Song|Tales|House|Queen) of [the] <any_word>|(Don't|Never) (Stop|Look Back|Let Go)|{word} (2|II|Rising|Returns)
  possession:
    rules:
      example: |
        6* <common_noun>|<first_name>
        4* {word}|{word}|<surname>
        3* (Mr|Miss|Sir|Lady|Captain|Little|Big|Professor) <any_word>|<common_adjective> <common_noun>
