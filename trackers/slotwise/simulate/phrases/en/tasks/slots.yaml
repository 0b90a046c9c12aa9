# How the user and the system say a slot's value, by the slot's role.
#   phrase attaches to a sentence ("on friday"); one that starts with a comma is a clause of its own.
#   statement is a clause, fragment is telegraphic, answer follows the system's question, and echo is the system's phrase.
# <slot>, <owner>, <counted>, <feature>, <agent>, <predicate> and <service_noun> come from the ontology's descriptions.
language: en
rules:
  owner: item
  counted: of them
  counted_singular: of them
  feature: that option
  agent: it
  predicate: be
  service_noun: booking
  please: (|||, please| please)
  maybe: (|||||maybe|say|ideally|preferably|probably|let's say|like)
  phrase: with <slot> {v}|, <statement>
  statement: <named_statement>
  fragment: <slot>[:] {v}
  answer: |
    12* {v}
    3* {v}<please>|it's {v}|that's {v}|that would be {v}|(sure|yes|ok|oh|yeah|yep)[,] [it's] {v}
    2* {v}[,] (i think|thanks|if that's ok)
  echo: <named_echo>
  option: "{v}"
  question: <named_question>
  named_phrase: with [the|a] <slot> [of|as] {v}|, <slot>[:] {v}|, {v} for the <slot>
  named_statement: |
    3* [the|the|my] <slot> (is|is|should be|will be|would be|needs to be) {v}
    3* <slot>[:] {v}|{v} (for|as) the <slot>|for the <slot>[,] [put|use|let's say] {v}|(put|set) the <slot> (as|to|down as) {v}
  named_change: |
    3* [can you|please|could we|i need to|let's] (change|switch|update|set|correct) the <slot> to {v} [instead]
    3* make the <slot> {v} [instead]|[the] <slot> (should be|is actually|is now|needs to be) {v}|(wrong|different|new) <slot>(,|:) [it's] {v}
  named_echo: with [the] <slot> {v}|with {v} as the <slot>
  named_question: (what's|what is|and|can i (have|take|get)|could you (give|tell) me) the <slot>[, please]?|(which|what) <slot> [should i put down|would you like]?
  plain_change: |
    8* [let's|can you|can we|please|better|just|could you] make (it|that) {v} [instead]
    5* [can we|could you|let's|please|i need to|can i] (change|switch) (it|that|) to {v} [instead]
    5* [let's do|let's say|go with|i'd prefer|how about|can we do|i'll take|i'd rather do] {v} instead
    3* (i meant|i mean|it should be|that should be|i meant to say) {v}
    2* {v} (would be|is|works) better
    5* (can|could) (it|that) be {v} [instead]?|(is it too late to|any way to|i'd like to|i want to|better) (switch|change|swap) to {v}|(put|use|say|try|go for) {v} instead|{v} (instead|after all|actually|now)
  slot_change: <named_change>
  self_correction: |
    6* {other}(,|...| -|,) (no wait|wait no|sorry|i mean|no sorry|actually no|or rather|actually make that|scratch that|oops i mean|sorry i meant|er no)[,] {v}
    4* {other}(,|...| -|.|?) (no|actually|hang on|wait|whoops|typo|make that|hmm no|no, better|nope|correction|actually let's say|no actually|ugh i mean|on second thought)[,] {v}
  correction: |
    3* [it's|i said|i meant|it should be|make it|sorry,] {v}[,] not {other}
    3* not {other}(,| -|, but|, it's|, i said) {v}|{v} (instead of|rather than) {other}
    3* (change|switch) [it] from {other} to {v}|i said {other} but (i meant|make it|it's actually) {v}
  preference: "{v}[,] (not|but not|and not|just not) {other}|not {other}[,] (but|make it|i'd like) {v}"
  refusal: (not|anything but|definitely not|please not|i don't want|avoid|just not|anything except) {v}|{v} (is out|is no good|won't work)
  addition: "[and|also|plus|add] {v} (too|as well)|(also|add|or) {v}|{v} (works|is fine) too"
  choice: |
    8* {v}<please>
    6* (i'll take|let's do|let's go with|we'll take|i'll go for|go with|book|put me down for|give me|i'd prefer|i'll have|can i have) {v}
    6* {v} (works|is fine|is good|is perfect|sounds good|suits me|would be great|is better|works best|it is|then|will do)
    3* (ok|yes|yeah|great|perfect|sure|fine|alright|oh)[,] {v} [then|please|is fine|works]
  counter_proposal: |
    6* (how about|what about|could you do|can we do|do you have|any chance of|is there|have you got|can you do|could we try) {v} [instead|then]?
    4* (make it|let's try|try|i'd prefer|i'd rather have|i need|it has to be|let's say) {v} [instead|then]|{v} (then|instead|would be better|maybe?)
  refuse_named: "[no,|sorry,|hmm,] {v} (doesn't work [for me]|is no good|won't work|isn't great)[, anything else?]"
  system_unavailable: (sorry|i'm afraid|unfortunately)[,] ({v} (is|is already) (taken|unavailable|fully booked)|we can't do {v}|{v} isn't (available|possible|free)).
  other_service_statement: (for|about|as for|back to|on|with|oh and for|regarding) the <service_noun>[,|:] {v}|{v} for the <service_noun>
  other_service_change: "[can you|please|and|also] (change|switch) the <service_noun> to {v} [instead]|make the <service_noun> {v} [instead]"
  clear: |
    8* [please|just|you can|let's|can you] (forget|forget about|drop|remove|scrap|clear|ignore|delete|scratch|take off|take out|get rid of|ditch) (the|the|my|that) <slot> [for now|filter|thing|bit|part|i gave you]
    3* (forget|ignore|scrap|disregard) what i said about [the] <slot>|(take|leave) the <slot> (off|out|blank) [for now]
    3* (remove|clear|forget|scrap) the <slot>[,] (i'll (tell you|decide|confirm) later|i'm not sure yet|i need to check)
    2* (unset|reset|wipe|undo) the <slot>
    5* (i take back|i withdraw|pretend i never gave you|cancel|lose|skip|strike|erase|lift|cross out) the <slot>|(i shouldn't have given|i was too quick with|i'm no longer sure about) the <slot>[,] (take it off|remove it|leave it blank|clear it)
  waiver: |
    5* <any_by_name>
  non_answer: |
    6* <stall>
    6* [i'm] not sure [yet]|[i] (don't|do not) know [yet]|no idea [yet|sorry]|(i haven't|haven't) decided [yet]|dunno
    5* (let me|i'll have to|i need to|i'll|lemme) (check|ask <someone>|look it up|find it|double check|check my (calendar|diary)|find out) [first|and get back to you]
    4* (one|just a|give me a|wait a|hang on a) (sec|second|moment|minute)|(can i|i'll) (tell you|give you that|let you know) later
    3* why do you need (that|the <slot>)?|(do you need|is it ok if i don't know) the <slot>?|i can't remember [the <slot>]|sorry, (what|say again)?
    5* (good question|hmm, tough one|that depends|it depends|hard to say|still thinking|i'm torn|i can't decide|haven't thought about it|we're still discussing it|tbc|no clue|i forget|<acquaintance> knows, i don't)[, hang on|, let me think|, i'll find out]
    4* (what (do you (have|suggest|recommend)|are (the|my) (options|choices)|do most people (pick|do)|'s available)|can we come back to (that|the <slot>)|does (it|the <slot>) (change|affect) anything|can i decide later|what do you mean by <slot>)?

  # Limits. {v} is the end that is named, or the lower one of a range.
  at_most: under|under|under|below|less than|up to|no more than|at most|max|not more than|not over|no higher than|maximum|a maximum of|not above|within
  at_least: over|over|above|more than|at least|at least|no less than|min|minimum|not under|not less than|a minimum of|upwards of|not below|starting (at|from)
  amount: "{v}"
  upper_limit: <at_most> <amount>|<at_most> <amount>|<at_most> <amount>|<amount> (max|or less|tops|at most|or under|at the most|maximum)
  lower_limit: <at_least> <amount>|<at_least> <amount>|<at_least> <amount>|<amount> (or more|and up|minimum|at least|or above|and above|upwards)
  between_limit: between {v} and {other}|between {v} and {other}|[from] {v} to {other}|{v} to {other}|{v}-{other}|(somewhere|anywhere|anything) (between {v} and {other}|from {v} to {other})
  upper_phrase: <upper_limit>
  lower_phrase: <lower_limit>
  between_phrase: <between_limit>
  upper_statement: (the <slot> should be|i need|it has to be|keep it|make sure it's) <upper_limit>|nothing (over|above|more than) <amount>
  lower_statement: (the <slot> should be|i need|it has to be|i want|make sure it's) <lower_limit>|nothing (under|below|less than) <amount>
  between_statement: (the <slot> should be|i need|it has to be|i'm thinking|keep it) <between_limit>
  upper_answer: <maybe> <upper_limit><please>|<upper_limit>|<upper_statement>
  lower_answer: <maybe> <lower_limit><please>|<lower_limit>|<lower_statement>
  between_answer: <maybe> <between_limit><please>|<between_limit>|<between_statement>
  upper_change: (make (it|that)|change the <slot> to|let's say) <upper_limit> [instead]|<upper_statement>
  lower_change: (make (it|that)|change the <slot> to|let's say) <lower_limit> [instead]|<lower_statement>
  between_change: (make (it|that)|change the <slot> to|let's say) <between_limit> [instead]|<between_statement>
  upper_echo: (under|up to|at most) <amount>
  lower_echo: (over|from|at least) <amount>
  between_echo: between {v} and {other}
  comparison: |
    6* {v} (is|would be|works|sounds|suits me) [much|a lot|probably] better than {other}
    6* (i prefer|i'd prefer|i'd take|i'd pick) {v} (to|over) {other}|(i'd rather|rather|i'd sooner) (do|have|go with) {v} than {other}
    5* {other} (is|would be) (ok|fine|possible|not bad)[,] but {v} (is better|would be best|wins|is what i'd pick)|(between|out of) ({v} and {other}|{other} and {v})[,] (i'll take|definitely|let's do|) {v}
    3* i (thought about|was going to say|nearly said|considered) {other}[,] but (let's do|make it|i'll go with|) {v}|{v} beats {other}
  others_choice: |
    6* (<acquaintance>|everyone|someone) (said|suggested|went with|would pick|keeps saying|picked|reckons) {other}(,|, but| but|. anyway,) {v}
    5* (last time|before|last year|usually|normally) (it was|i said|we did|i went with|i put) {other}(, but|, but this time|. this time| but now|, now) {v}
    4* {v}(,|.| -) (last time it was|<acquaintance> went with|your colleague mentioned|the old booking said) {other}

kinds:
  size:
    rules:
      before: "{v}|size {v}"
      after: in [a] {v}|, [size] {v}

roles:
  text:
    rules:
      phrase: with [the] <slot> {v}|for {v}|, <statement>
      fragment: "{v}|<slot>[:] {v}"
      statement: |
        6* <named_statement>|<named_statement>|i (want|need|'d like) {v}
        3* (it's|that's|that would be|it'll be|we're going with|put down|use) {v} for the <slot>|(as for|about|re) the <slot>[,] [it's] {v}|the <slot>'s {v}
      addition: "[and|also|plus|add] {v} (too|as well)|(also|add) {v}"
  email:
    rules:
      slot: email|email address|e-mail
      phrase: ", <statement>"
      statement: "[my] <slot> is {v}|(email|reach|contact) me (at|on) {v}|send (it|the confirmation) to {v}|use {v}"
  phone:
    rules:
      slot: number|phone number|mobile|cell
      phrase: ", <statement>"
      statement: "[my] <slot> is {v}|[you can] (call|reach|text|ring) me (at|on) {v}|i'm on {v}"
  postcode:
    rules:
      phrase: in {v}|, <statement>
      statement: <named_statement>|(i'm|we're|i live) in {v}
  code:
    rules:
      phrase: with <slot> {v}|, <slot> {v}|, <statement>
      statement: <named_statement>|i have [the] <slot>[,] {v}|it's under {v}
  note:
    rules:
      phrase: with (a|the) <slot> [saying] {v}|, <statement>
      fragment: "<slot>: {v}"
      statement: <named_statement>|(add|put|leave) a <slot>(:| saying) {v}|the <slot> (should say|says) {v}
  subject_kind:
    rules:
      owner: device
      subject: (my|my|our|a) [little|old|new|big] {v}|(my|our|a) {v}|(my|our) {v}
      subject_pair: |
        6* (my|our) {a}[,] {b}
        4* {b}[,] (my|our|a) {a}|{b} the {a}
        4* (a|my|our) {a} (called|named) {b}
      phrase: for (my|a|our) {v}|, it's a {v}
      fragment: "[a] {v}"
      statement: |
        8* (it's|it is|mine is|ours is|my <owner> is|the <owner>'s|he's|she's) a {v}
        5* (i have|i've got|we have|we've got|it's for|i own|this is for) a {v}
        4* <named_statement>
      answer: |
        8* [a] {v}
        6* (it's|i have|mine's|he's|she's|we've got) a [little|big|old] {v}
        3* [a] {v}[,] (i think|we think|as far as i know|about <small_number> years old|nothing fancy|if that matters)
      echo: for (a|your) {v}
      slot_change: (it's|he's|she's) (actually|really) a {v}|<named_change>|i got the <slot> wrong, it's a {v}
      question: <named_question>|(what|which) <slot> is (it|your <owner>|the <owner>)?|what (kind|sort|type) of <owner> (is it|do you have)?
      distractor: <acquaintance> (has|just got|used to have|brings you) a {v}|(i used to have|i grew up with|i've always wanted) a {v}
  vehicle:
    rules:
      owner: car
      known_subject: (my|the|our) <owner>
      statement: (it's|i have|i've got|i drive|we drive|mine is|the <owner> is|it's for) a {v}|<named_statement>
      answer: "[a] {v}|{v}|(it's|i have|i drive) a {v}"
      slot_change: it's (actually|really) a {v}|<named_change>|i'm bringing the {v} instead
  person:
    rules:
      slot: name
      phrase: under [the name] {v}|in the name of {v}|for {v}|, <statement>
      fragment: "{v}|name {v}|name's {v}|under {v}"
      statement: |
        6* (my name is|my name's|the name is|name's|i'm|this is|it's under|put it under|book it under|it's for) {v}|{v} here
        3* (you can put|put|i'm listed as|the booking's under|it should be under|you'll have me as|call me|i go by|name:|sign it) {v}|{v} (is the name|speaking)
      answer: "{v}|{v}|{v}|it's {v}|<statement>"
      echo: for {v}|under [the name] {v}
      question: (what|which) name [is it under|should i put it under|shall i use]?|(can|may) i (have|take) (your|a) name?|who is it for?
      distractor: "{v} (recommended you|told me about you|from work sent me)|i spoke to {v} last time"
      same_phrase: under the same name
      same_statement: "[use the] same name [as before|as the {other}]"
      same_answer: <same_statement>
  dependent:
    rules:
      owner: son|daughter|child
      known_subject: (my|my|our|the) <owner>|him|her
      subject: "{v}|{v}|{v}|(my|our) <owner>[,] {v}|(my|a) <owner> (called|named) {v}|little {v}"
      phrase: for {v}|for {v}|for (my|our) <owner> {v}|, <statement>
      statement: |
        8* (his|her|the <owner>'s|my <owner>'s|the) name(| is| is| is|'s) {v}
        6* (he's|she's|my <owner> is|the <owner> is) (called|named) {v}
        5* (it's|this is|that's|the booking is) for {v}|name's {v}|(i'm bringing|we're bringing|it's about) {v}
        3* (he|she) goes by {v}|we call (him|her) {v}|{v} is (his|her|the) name
      echo: for {v}
      slot: name|name|<owner>'s name
      fragment: "{v}|name's {v}|for {v}|name {v}|called {v}"
      answer: |
        12* {v}
        8* (it's|he's|she's|that's|this is|name's|(his|her) name(| is|'s)|(he's|she's) called) {v}
        4* {v}(,|.| -) (he's been before|she's new|like the (film|singer|city)|don't laugh|just how it sounds|she's <small_number>|you should have (him|her) on file|he's a bit shy)
      slot_change: |
        3* (his|her|the) name is (actually|really|spelled|spelt) {v}|it's (actually|spelled|spelt) {v}|<named_change>
        3* (it's for|i'm bringing|book it for|put it under) {v} instead|(it's|it's for) my other <owner>[,] {v}|wrong <owner>, it's [for] {v}
      question: what's (your <owner>'s|the <owner>'s|his|her|their) name?|(and|can i (take|have)) (the|your) <owner>'s name?|who (is it for|are we seeing|will be coming in)?|what's (he|she|your <owner>) called?
      distractor: my (friend|neighbour|sister) {v} (recommended you|told me about you|says hi)|{v} (next door|from work) (recommended you|said you're great)|(i spoke to|say hi to|thanks to) {v} [at the desk]
  provider:
    rules:
      phrase: with {v}
      fragment: with {v}
      statement: (i'd like|i want|can i have|i usually see|i'd like to see|put me with) {v}|<named_statement>
      echo: with {v}
      slot_waiver: <waiver>|(anyone|whoever) (is fine|is free|will do)|i don't mind who
      question: <named_question>|who would you like [to see]?
  creator:
    rules:
      phrase: by {v}|from {v}|with {v}
      statement: (something|anything|it's) by {v}|i (like|love) {v}|<named_statement>
      echo: by {v}
      slot_waiver: <waiver>
  recipient:
    rules:
      phrase: to {v}|to my (friend|brother|landlord) {v}|for {v}
      fragment: to {v}
      statement: (it's for|send it to|it goes to|it's going to) {v}|<named_statement>
      answer: "[to] {v}|<statement>"
      echo: to {v}
      question: who (is it for|should it go to)?|<named_question>
  dish:
    rules:
      phrase: with {v}|for {v}
      statement: (i'd like|i fancy|i'm in the mood for|we want|i'll have) [some] {v}|<named_statement>
      echo: with {v}
      slot_waiver: <waiver>
  title:
    rules:
      value_object: "{v}|the {noun} {v}|a {noun} called {v}"
      phrase: for {v}|called {v}
      statement: (it's called|i want|i'd like|i was thinking of|the one i want is|let's go with) {v}|<named_statement>
      echo: for {v}
      slot_waiver: <waiver>
      distractor: (my friend|everyone) keeps talking about {v}, but never mind that
  place:
    rules:
      phrase: at {v}|in {v}
      echo: at {v}
      same_phrase: there|at the same place
      same_statement: "[the] same (place|<slot>) [as before|as the {other}]"
      same_answer: <same_statement>|there
      distractor: i used to (live|work) (near|at) {v}
  origin:
    rules:
      phrase: from {v}|from {v}|leaving [from] {v}|out of {v}|starting (at|from) {v}
      fragment: from {v}
      statement: (i'm|we're|i'll be) (leaving from|starting from|coming from|departing from|at) {v}|pick (me|us) up (at|from) {v}|<named_statement>
      answer: "[from] {v}|{v}|<statement>"
      slot_change: (leave|start|go) from {v} instead|<named_change>
      echo: from {v}
      question: where (from|are you (leaving|starting|travelling) from)?|<named_question>
      same_phrase: from there|from the {other}
  destination:
    rules:
      phrase: to {v}|to {v}|going to {v}|heading to {v}
      fragment: to {v}
      statement: (i'm|we're) (going|heading|off|travelling) to {v}|(i need to get|take me|i want to go) to {v}|<named_statement>
      answer: "[to] {v}|{v}|<statement>"
      slot_change: (go|take me) to {v} instead|<named_change>
      echo: to {v}
      question: where (to|are you (going|headed)|would you like to go)?|<named_question>
      same_phrase: there|to get there|to the {other}
      same_statement: i (need|want) to (get|go) there|take me there
  address:
    rules:
      slot: address
      phrase: from {v}|from {v}|from {v}|at {v}|at {v}|at {v}|to {v}|from (my (place|house|office)|home|work)(,| at) {v}|, <statement>
      fragment: "{v}|{v}|address {v}|from {v}|at {v}"
      statement: |
        8* (the|my|our|) <slot>(| is| is| is|'s|:) {v}
        8* (i'm|we're|i live|we live|i'll be|we'll be|he'll be|she'll be|they'll be|it's) at {v}
        4* (come|send it|come round|go) to {v}
        5* (pick up|pickup|collection) (is|will be|) (at|from) {v}|(you'll find (me|us)|we're over|i'm staying|i work|our house is|my place is|home is) at {v}|{v} is (the address|where i live|my address)|(use|it's|that's) {v}
      clause_statement: (can|could) <agent> <predicate> (at|from) {v}?|<agent> (should|can) <predicate> (at|from) {v}
      answer: |
        12* {v}
        8* (it's|we're at|i'm at|from|at|i live at|that's|address is|my place,|home,|my office,) {v}
        4* {v}(,|.| -) (the one with the (red|blue|green) door|ring the bell|round the back|near the park|it's on the corner|top floor|thanks)
      slot_change: |
        3* <named_change>
        3* (come to|go to|use|make it|from|send it to) {v} instead|(i'll|we'll|he'll|she'll) be at (my (mum's|sister's|office),|work,|) {v} [instead|that day]|we've moved[,] (to|it's now) {v}
      echo: at {v}|from {v}
      question: (what's|what is) (the|your) address?|(which|what) address [should we come to|is it]?|where should we (come|go) [to]?|and the address?
      clause_question: (where|at (what|which) address) should <agent> <predicate>?
  city:
    rules:
      phrase: in {v}|in {v}|near {v}|around {v}
      fragment: "[in] {v}"
      statement: (i'm|we're|i'll be|it should be|look|search|somewhere|i live) in {v}|<named_statement>
      answer: "[in] {v}|{v}|{v}<please>|<statement>"
      echo: in {v}
      question: <named_question>|where [should i look|are you]?
      slot_waiver: <waiver>|anywhere [is fine|will do]
      same_phrase: there|in the same (city|area|place)
      distractor: (my (cousin|sister) lives|i grew up|i used to live) in {v}|i just got back from {v}
  venue:
    rules:
      phrase: at {v}
      statement: (it's called|the place is called|i'd like|i want to go to|let's try|i was thinking of) {v}|<named_statement>
      slot_waiver: <waiver>
      distractor: (my friend works|i used to work) at {v}

  count:
    rules:
      amount: "{v} <counted>"
      informal_2: both|a couple
      count_subject: "[my|our] {v} <counted>"
      phrase: for {v} <counted>|for {v} <counted>|with {v} <counted>|, {v} <counted>
      fragment: "{v} <counted>"
      statement: |
        6* (it's|it's for|it'll be|there are|there'll be|that's|i have|i've got|we have|i need|i'm bringing|just) {v} <counted>
        4* {v} <counted> [in total|altogether|this time|please]
        3* (it's|there are|there'll be|i've got) {v} of them|the <slot> is {v}
      answer: |
        10* {v}
        8* (just|only|just the|it's|it'll be|there are|make it|i need|that'd be|we have|probably) {v} [<counted>]
        6* {v} (<counted>|<counted>|of them|please|this time|in total|for now|i think|thanks)
      slot_change: |
        4* (make (it|that)|change (it|that) to|it'll be|it's now|it's actually|i need|it's going to be) {v} <counted> [instead|now|after all]
        3* (only|just) {v} <counted> (now|after all|in the end)|(add another|one more), so {v} [<counted>] [in total]
        2* <named_change>
      echo: for {v} <counted>
      question: how many <counted> [is it for|will there be|do you need|in total]?
      upper_phrase: (with|for) <upper_limit>
      lower_phrase: (with|for) <lower_limit>
      distractor: |
        3* (i've been here|i've called|i've used you|i tried) {v} times [before|already]|my (kid|nephew|niece) (is|just turned) {v}
        3* (i'll be back in|give me|sorry, i was away for) {v} (minutes|mins)|i've been (a customer|coming here) for {v} years
      too_high: "{other} is (too many|more than i need|overkill)(,|.| -) (make it|just|let's do|i only need|) {v}|(fewer than|not as many as) {other}[,] (just|say|make it) {v}|(go|drop it|bring it) [down] from {other} to {v}"
      too_low: "{other} (isn't enough|won't be enough|is too few|won't cover it)(,|.| -) (make it|i need|let's do|better say|) {v}|(go|bump it|take it) [up] from {other} to {v}"
  people:
    rules:
      counted: people
      counted_singular: person
      phrase: for {v}|for {v} <counted>|for {v} <counted>|for a (party|group) of {v}|for {v} of us
      statement: (there are|there'll be|it's|it's just|it'll be) {v} of us|(we're|we are|we'll be) {v} [<counted>]|(party|group) of {v}|it's for {v} [<counted>]|{v} <counted>
      answer: "{v}|{v}|[just|for] {v} [<counted>|of us]|<statement>"
      same_phrase: for the same (number of people|group)
      same_statement: "[the] same (number of people|group) [as the {other}]"
      same_answer: <same_statement>
  quantity:
    rules:
      counted: of them|of them|of those|items|pieces
      counted_singular: of them|of those|item
      slot: quantity|quantity|number|amount|qty
      informal_2: a couple
      informal_6: half a dozen
      informal_12: a dozen
      counted_phrase: |
        8* {v} {before} {head:many} {after}
        3* {v} (of the|of your|x|new|matching) {before} {head:many} {after}|{before} {head:many} {after} x[ ]{v}|{v} {before} {head:pairs} {after}
        3* {v} {before} {head:pairs} {after}
      counted_one: "[just] {v} {before} {head:one} {after}"
      phrase: ", {v} <counted>|, <statement>|, x[ ]{v}"
      fragment: "{v} <counted>|x[ ]{v}|(qty|quantity)[:] {v}"
      statement: |
        10* (i need|i want|i'll take|i'd like|give me|i'll have|we need|can i get|put me down for|let's get|i'll get|send me|order|need|i only need|i just need) {v} [<counted>|<counted>|pairs|in total]
        3* {v} <counted> [please]|(quantity|qty) [is|of] {v}|{v} (should do|will do|is enough|would be great)
        5* (make it|add|throw in|i'll grab|i'm buying|we'll have|i'm after|i'd need|ship me|let's go with|probably|gonna need|i could use|put in) {v} [<counted>]|{v} (of each|of these|altogether|total|in all) [please]|can (i|you) (order|do|send) {v} [<counted>]?
      slot_change: |
        4* (make (it|that)|i'll take|i need|better get|i only need|let's do|give me) {v} <counted> [instead|after all]
        3* (bump|up|drop|bring|cut|increase|reduce|change) (it|that|the quantity|the order) [up|down] to {v}|<named_change>
      echo: "{v} <counted>|quantity {v}"
      question: how many [would you like|do you need|do you want|should i add]?|(what|and the) quantity?
      system_fact: (we have|there are|i've got) [only] {v} (left|in stock).|they come in packs of {v}.
      distractor: |
        3* my {v} (kids|nephews|sisters|flatmates) (love|will love|keep stealing) (it|them|these)|i (bought|ordered|had|returned) {v} (last year|before|ages ago|from another shop)
        3* i (already have|own|'ve worn out) {v} [at home]|(i've ordered from you|i've washed mine) {v} times|give me {v} (minutes|secs)
  duration:
    rules:
      counted: days
      counted_singular: day
      statement: (i need it for|we're staying|it's for|it'll be|let's say|about) {v} <counted>|{v} <counted>
      question: how (long [for]|many <counted>)?
  minutes:
    rules:
      counted: minutes|mins
  age:
    rules:
      amount: "{v} [years old]"
      phrase: for a {v}( year old|-year-old)|, aged {v}|, <statement>
      fragment: aged {v}|{v} years old|age {v}
      statement: (he's|she's|i'm|age is) {v} [years old]
      answer: "{v}|{v} years [old]|<statement>"
      slot_change: <named_change>|<statement>
      echo: aged {v}
      question: how old [are they]?|<named_question>
  rating:
    rules:
      counted: stars
      counted_singular: star
      phrase: with {v} <counted>|rated {v} [<counted>]|with a <slot> of {v}
      statement: it should (have|be) {v} <counted>|<named_statement>
      slot_change: <named_change>|make it {v} <counted>
      echo: with {v} <counted>
      question: <named_question>
      slot_waiver: <waiver>
      system_fact: it (has|is rated) {v} <counted>.
  year:
    rules:
      amount: "{v}"
      phrase: from {v}
      fragment: "{v}"
      statement: it's from {v}|<named_statement>
      answer: "[from|it's] {v}"
      slot_change: <named_change>
      echo: from {v}
      question: <named_question>
      upper_limit: (before|up to|no later than) {v}|{v} or (older|earlier)
      lower_limit: (after|since|no older than) {v}|{v} or (newer|later)
      distractor: i moved here in {v}
  measure:
    rules:
      counted: ()
      counted_singular: ()
      phrase: with a <slot> of <amount>|, <slot> <amount>
      fragment: <slot> <amount>
      statement: the <slot> is [about] <amount>|<slot> <amount>
      answer: "[about|it's] <amount>"
      slot_change: <named_change>
      echo: with a <slot> of <amount>
      question: <named_question>
      upper_phrase: with a <slot> <upper_limit>
      lower_phrase: with a <slot> <lower_limit>
      slot_waiver: <waiver>
      too_high: "{other} is too (much|high|big)(,|.| -) (make it|let's do|say) {v}"
      too_low: "{other} is too (little|low|small)(,|.| -) (make it|let's do|say) {v}"
  price:
    rules:
      slot: price|price|budget|budget|price limit|price range|cost
      each: (||||||each|apiece|per item|a piece)
      amount: "{v}"
      phrase: (for|at) [exactly|around|about] {v} <each>
      fragment: "[exactly|around] {v}"
      statement: (i want to (pay|spend)|it should (cost|be)|i'm looking to spend|the <slot> is) (exactly|around|about) {v}
      answer: (exactly|around|about) {v}|{v} exactly
      slot_change: (make it|change the <slot> to) (exactly|around) {v}
      echo: (for|at) {v}
      question: |
        3* (what's|what is) your (budget|price range)?|(do you have|is there|any) (a|) (budget|price range|price limit) [in mind]?
        3* how much (do you want|would you like|are you looking) to (spend|pay)?|what (price|sort of price) are you thinking?
      upper_phrase: |
        12* [for|at|priced] <upper_limit> <each>
        4* (on|with) a (budget of {v}|{v} budget)|(that's|that costs|costing|for) (under|less than|no more than) {v}|cheaper than {v}
        4* , <upper_statement>
      lower_phrase: |
        10* [for|at|priced] <lower_limit> <each>
        4* , <lower_statement>
      between_phrase: "[for|priced] <between_limit> <each>|<between_limit>|in the {v}(-| to ){other} range|, <between_statement>"
      upper_statement: |
        8* [my|the|our] (budget|budget|limit|max|max budget|ceiling|cap|top price|upper limit)(| is| is| is|'s| of|:) [about|around|only] {v} <each>
        8* (i|we) (can't|don't want to|won't|cannot|'d rather not|really can't|don't wanna|refuse to) (spend|pay|go) (more than|over|above) {v} <each>
        8* (nothing|not|no|nothing that costs|don't show me anything) (over|above|more than|pricier than|more expensive than|dearer than|higher than) {v} <each>
        8* (keep it|it has to be|it needs to be|something|anything|i'd like to stay|ideally|it should be|let's stay|i want to spend|only show me stuff|gotta be|got anything) <upper_limit> <each>
        5* (i can (spend|afford|go|pay|do|stretch)|i'm (happy|willing) to (pay|spend|go)) up to {v}|i('ve| have) [only] got {v} [to spend]|i can only (afford|spend|do) {v}
        5* {v} is (my (limit|max|budget|ceiling)|the most i('d| can| will) (pay|spend)|as high as i('ll| can) go|all i have)|(cap it|max it out|top out) at {v}|the most i('d| can) (pay|spend) is {v}
        3* (anything|everything) (over|above|more than) {v} is (too (much|expensive|pricey)|out|out of my budget)|(don't|let's not|can't) (go (over|above|past)|exceed) {v}|it (shouldn't|can't|mustn't) (cost|be) (more than|over) {v}
        3* (something|anything) cheaper[,] (than|like under|say under) {v}|(too expensive|too pricey|that's too much)[,] <upper_limit>
        2* i draw the line at {v}
        2* my wallet stops at {v}
        5* (i'd (like|prefer|love) to|i want to|trying to|i need to|hoping to|gotta|we should) (stay|keep it|come in|keep things|keep the price) (under|below|within|south of|beneath|at or under) {v}
        5* (i've (set aside|saved|budgeted|put by)|i'm working with|i have (about|around|up to|)|my gift card covers|i was given) {v} (to spend|for this|max|tops|at most|to play with)|{v} (budget|limit|cap|max|tops|and not a penny more|or cheaper|is my absolute (max|limit|ceiling))
        4* (what (have you got|can i get|is there|do you have)|anything|got any|show me what's|are there any|can you find one) [for] (under|below|less than|up to) {v}?|(price|cost)(:|) (under|max|up to|below) {v}
        3* (it can't|it mustn't|don't let it|the price shouldn't) (go over|top|exceed|run past|break) {v}|(over|more than|above) {v} (is too (much|rich for me)|won't work|and i'm out)|as long as it's (under|below|less than|not over) {v}
      lower_statement: |
        8* (nothing|not|no|nothing that costs|don't show me anything) (under|below|less than|cheaper than) {v} <each>
        8* (it has to be|something|anything|it should (be|cost)|i want to spend|only show me stuff|i'd pay|make it|i'm looking to spend|only things) <lower_limit> <each>
        5* (nothing (too cheap|cheap)|not the cheap stuff|i want (decent|good) quality|no cheap ones|it's a gift so)[,] <lower_limit>
        4* (i don't want|skip|hide|i don't trust|leave out) anything (under|below|cheaper than|less than) {v}|anything (under|below) {v} is (too cheap|junk|out|going to fall apart)
        4* [my|the] (minimum|min|floor|lower limit|minimum price)(| is| is| of|:) {v}|(start|starting) (at|from) {v}|(don't|let's not) go (under|below) {v}
        2* i wouldn't pay less than {v}
        4* (i'm (happy|willing|expecting|prepared) to|i'd expect to|i'd rather) (pay|spend) (at least|over|more than|upwards of) {v}|(from|starting from|north of) {v} [up|upwards]|(cut|filter) out (everything|anything|the stuff) (under|below) {v}
      between_statement: |
        6* ([my] (budget|price range|range)(| is|'s)|i'm thinking|i can spend|i want to (pay|spend)|keep it|something|looking to spend|ideally|price) <between_limit> <each>
        3* (in|around|somewhere in) the {v}(-| to ){other} (range|bracket|region)|(more than|over|at least) {v} (but|and) (less than|under|no more than) {other}
        4* (no less than|minimum|min|nothing under|at least) {v}[,] [and|but] (no more than|maximum|max|nothing over|at most) {other}|(i'd (pay|spend)|happy with anything|my budget runs|i can go|anywhere) (from {v} [up] to {other}|between {v} and {other})|{v} to {other} (is my range|would be ideal|ish|or so)
      upper_answer: |
        6* <maybe> <upper_limit><please>
        4* <upper_statement>
        3* {v}
      upper_change: |
        6* [let's|you can|please|ok] (raise|lower|bump|drop|up|increase|reduce|push|bring|change|cut|set) (the|my) (budget|limit|max|cap|upper limit|maximum|ceiling|top end) [up|down] to {v}
        6* (i can|i could|i'll|let's|i guess i can|we can) (go up|stretch|go as high as|stretch it|push it|go) (to|up to) {v}|make (the|my) (budget|limit|max) {v}
        5* (make (it|that)|let's say|let's do|change (it|that) to) <upper_limit> [instead]
        5* <upper_statement>
        4* (new|updated) (budget|limit|max)(:| is) {v}|(my|the) (budget|limit|max) (is now|just went (up|down) to|is actually|has changed to) {v}|(i found some more money|money's tighter than i thought|let's be realistic|ok i'll splurge)[,] (up to|max|under) {v}
      lower_change: |
        5* [let's|you can|please] (raise|lower|bump|drop|change|set|bring) (the|my) (minimum|min|floor|lower limit|bottom end|low end) [up|down] to {v}|make the minimum {v}
        4* (make (it|that)|let's say|but|and) <lower_limit>
        5* <lower_statement>
      slot_waiver: |
        3* <waiver>
        3* (money|price|cost) (is no object|isn't an issue|doesn't matter|is not a problem)|(i have|there's|) no (budget|price limit|limit) [really]|whatever it costs|i don't (care|mind) (how much it (is|costs)|what it costs)
      system_fact: (it's|that one is|they're|it costs|that comes to|the price is|prices start at|those are) {v}[ each].
      distractor: |
        4* (i paid|i spent|my friend paid) {v} (last time|for my last one|for the old one|on one last year|elsewhere)|(my last one|the old one) (was|cost) {v} [and fell apart]
        4* is (shipping|delivery) free (over|above) {v}?|(why is|is) (it|that one|shipping) [really] {v}?|i (have|got) a {v} (voucher|gift card|coupon)|i saw (it|one) for {v} (somewhere else|online)
        3* {v}(?|,|!) (wow|ouch|hmm|that's steep|not bad)
      too_high: |
        6* {other} (is|was|feels) [a bit|way|still] (too (much|high|steep|expensive|pricey)|more than i can (afford|spend)|a stretch|optimistic)(,|.| -) (make it|let's say|say|i can do|more like|bring it down to|try|cap it at) {v}
        3* (drop|lower|cut|bring) (it|the budget|my limit) [down] from {other} to {v}|i (can't|can no longer) (do|afford|manage) {other}[,] (only|more like|make it) {v}
      too_low: |
        6* {other} (is|was|seems) [a bit|probably] (too (low|tight|little|stingy)|not enough|unrealistic)(,|.| -) (make it|let's say|say|i can do|go up to|i'll stretch to|try) {v}
        4* (raise|bump|up|take) (it|the budget|my limit) [up] from {other} to {v}|(if there's nothing (for|at)|nothing good at|i know i said) {other}[,] (then|i could do|i can go to|let's try) {v}
      bare_limit_change: |
        6* [ok|actually|fine|hmm|alright|you know what,] (make (it|that)|let's say|let's do|change (it|that) to|call it|try|let's make it|say) {v} [then|instead]
        4* (how|what) about {v} [instead|then]?|(ok|fine|actually|sorry|i meant)[,] {v} [then]|(move|bump|change|take|put) (it|that) to {v}
      complaint: |
        6* [hmm|oof|wow|ouch|no] (that's|it's|those are|they're|these are|all) [a bit|way|far|still|kind of] (too (expensive|pricey|much|dear)|pricey|steep|expensive|more than i hoped|overpriced)
        4* (anything|got anything|is there something|do you have something|can you go) (cheaper|less expensive|more affordable|fancier)?|(why so expensive|is that the best price|any discounts|is it on sale)?|i can't afford that

  date:
    rules:
      slot: date|day
      amount: "{v}"
      phrase: on {v}|on {v}|on {v}|for {v}|for {v}|{v}|{v}|(sometime|ideally|maybe|preferably) {v}|{v} if (possible|you can)|[on|for] {v} (morning|afternoon)
      fragment: "{v}|{v}|on {v}|for {v}"
      statement: |
        6* {v} (works|would be (good|great|best|ideal)|is good|suits me|is best [for me]|please|if possible|would work)
        6* (i'm free|i can do|we can come|i'd like it|i need it|let's do|let's say|i was thinking|i'm off work|it's for|i'd like to come|put me down for) [on] {v}
        6* (can you do|how about|what about|do you have anything [on]|is there (space|a slot|anything) [on]|any (availability|slots|openings) [on|for]|could we do|have you got anything [for]) {v}?
        3* the <slot> is {v}|is {v} (possible|free|ok|available)?
        5* (are you free|can you fit (me|us) in|can i come [in]|got any (room|space|time)|is anyone available|could (we|you) manage|would you have time|anything (open|free|going)) [on] {v}?
        4* (i'm (aiming|hoping|shooting) for|let's (aim for|go for|try|plan on)|it'd have to be|it has to be|the only day i can do is|my best day is|pencil (me|us) in for|we were hoping for|i've got time|i'm around) {v}
      clause_statement: (can|could) <agent> <predicate> on {v}?|<agent> (should|needs to|can) <predicate> on {v}|(have|i'd like|i need) <agent> [to] <predicate> on {v}
      answer: |
        12* {v}
        3* <maybe> {v} (morning|afternoon)<please>
        6* <maybe> [on] {v}<please>|{v} (i think|i guess|if you can|ideally|if you have space)
        6* <statement>
      slot_change: |
        8* [can you|can we|could we|please|let's|i need to|i'd like to] (move|push|shift|change|switch|reschedule|bump) (it|that|the <slot>) to {v} [instead]
        4* (can we do|let's do|i'll come|we'll come|do it) [on] {v} instead|(something came up|i'm busy that day|i can't make that day|that day's no good [any more])[,] (make it|can we do|how about) {v}
        3* <named_change>|(push it back|bring it forward) to {v}|same time[,] but [on] {v}
      other_service_change: "[can you|please|and|also|can we] (move|change|switch|push|shift) the <service_noun> to {v} [instead|too]|make the <service_noun> {v}|the <service_noun> (should be|needs to be) on {v}"
      refusal: (i can't (do|make)|not|any day (but|except)|not on|i'm (busy|away|working) [on]|just not|please avoid|we can't come) {v}|{v} (is out|is no good|doesn't work [for me]|won't work|is impossible)
      echo: on {v}|for {v}
      question: (what|which) (day|date) [would you like|works for you|suits you|were you thinking|is it for]?|when (would you like (it|to come)|is it for|suits you)?|for when?
      clause_question: (when|what day|which day) should <agent> <predicate>?
      upper_limit: (before|by|no later than|not after|up to) {v}|{v} (at the latest|or earlier)
      lower_limit: (after|from|no earlier than|not before|not until) {v}|{v} (at the earliest|or later|onwards)
      upper_statement: (it has to be|i need it|any day|sometime) <upper_limit>
      lower_statement: (it has to be|i'm free|any day|sometime) <lower_limit>
      upper_echo: by {v}
      lower_echo: from {v}
      slot_waiver: <waiver>|any (day|date) (is fine|works|will do|suits me)|(whichever|whatever) day [you have|is free]|i don't mind (which|what) day
      same_phrase: "[on|for] [the] same day|on the same (day|date)|[on] that [same] day|on the day of the {other}|[on the] same day as the {other}"
      same_statement: "[the|it's the|make it the] same (day|date) [as the {other}|please|obviously]|on the day of the {other}"
      same_answer: <same_statement>|same day|same as the {other}|that [same] day|the day of the {other}
      distractor: |
        5* (are you|is the shop|are you guys) (open|closed) [on] {v}?|what time do you (open|close|shut) [on] {v}?|(is it|does it get) busy [on] {v}?
        5* (it's my birthday|i get paid|my sister's visiting|we're going on holiday|i start a new job|it's going to rain|i have an exam) [on] {v}[, by the way| lol|, can't wait]
        3* i'll (call you|let you know|get back to you|pay) [on] {v}
      too_high: "{other} is too (late|far off|far away|long to wait)(,|.| -) (make it|can you do|how about|i need|let's do) {v}|(sooner|earlier) than {other}[,] (say|like|maybe|ideally) {v}|(move|bring) it [forward] from {other} to {v}"
      too_low: "{other} is too (soon|early|tight|short notice)(,|.| -) (make it|can you do|how about|let's do) {v}|later than {other}[,] (say|like|maybe) {v}|(move|push) it [back] from {other} to {v}"
      complaint: (that's|it's|that seems) ([a bit|way] too (late|soon|far off)|a long wait|far away)|(anything|is there anything|can you do it|nothing) (sooner|earlier in the week|later in the week)?
      offer_complaint: <complaint>|(i'm|we're) (away|working|busy|out of town) (then|that day)|i can't wait that long
  birth_date:
    rules:
      phrase: ", born [on] {v}"
      statement: (i was|he was|she was) born on {v}|<named_statement>
      answer: "{v}|it's {v}"
      slot_change: <named_change>
      question: <named_question>
  deadline:
    rules:
      slot: deadline|deadline|date|delivery date
      phrase: |
        10* by {v}
        8* (delivered|arriving|to arrive|that arrives|that can get here|here|shipped to arrive) (by|by|before) {v}
        5* before {v}|no later than {v}|for {v}|in time for {v}|by {v} at the latest
        4* , <statement>
      fragment: by {v}|by {v}|before {v}|{v} at the latest|need it by {v}
      statement: |
        10* (i need|need|i want|we need|i'd need|i must have|i've got to have|i'd like) (it|them|it|these|this) [here|delivered] (by|by|by|before|for|no later than) {v}
        8* (it|they|the order) (has to|needs to|must|should|have to|need to) (arrive|be here|get here|come|be delivered|reach me|be ready) (by|by|before|no later than) {v}
        5* (can|could|will) (it|they) (arrive|be here|get here|come) by {v}?|(can|could) you (deliver|get it (here|to me)|ship it) by {v}?
        5* {v} at the [very] latest|[the|my] (deadline|cutoff) is {v}|(deliver|delivery|ship it) by {v}|(any time|anytime) (before|up to) {v}
        3* (it's for a (party|wedding|trip|birthday)|i'm (leaving|flying out|travelling)) [on] {v}[,] so (i need it by then|it has to (arrive|be here) (by|before) then)
        4* (as long as|provided|make sure|so long as) (it's here|it arrives|they come|i have it|it gets to me|it ships to arrive) (by|before) {v}|(i leave|my trip is|the event is|the party's) [on] {v}[,] so (before then|by then|it has to come first)
        4* (needed|required|due|wanted|must arrive|in my hands|at my door) by {v}|(latest|the latest i can take it|the last possible day) (is|would be) {v}|(any chance|is it possible) (of getting it|to get it|to have them) by {v}?|(can't|mustn't) (be|come|arrive) (later than|after) {v}
      clause_statement: <agent> (has to|must|needs to) <predicate> by {v}
      answer: |
        8* [by] {v}
        5* (by|before|no later than) {v}<please>|{v} (at the latest|would be great|is fine|ideally|if possible)
        4* <statement>
      slot_change: |
        4* (i need it|it has to be here|make it|it needs to come|i'll need them) (sooner,|earlier,|) by {v} [instead|now]
        4* (it can wait|i can wait|there's time|no rush, i have) (until|till) {v}|(delivery by|by) {v} (is fine|is ok|works) [too|instead|after all]
        4* (move|push|change|extend|bring) the (<slot>|delivery) [back|forward] to {v}
      refusal: (don't deliver|i'm not home|no deliveries) on {v}
      echo: by {v}|delivered by {v}
      system_unavailable: (sorry|i'm afraid)[,] (we can't (deliver|get it to you) by|it won't arrive by) {v}.
      question: when do you need (it|them) [by]?|(is there|do you have|any) (a|) (deadline|date you need it by)?|by when [should it arrive]?
      clause_question: (by when|when) (should|must) <agent> <predicate>?
      slot_waiver: <waiver>|(no rush|no hurry|no deadline|i'm in no hurry)[,] (whenever|any time|any day) [is fine|it comes]|(i don't (care|mind)|it doesn't matter) when it (arrives|comes|gets here)|it can (come|arrive) whenever
      system_fact: (it would|that should|standard shipping would|it'll) (arrive|get there|be with you) (on|by|around) {v}.|(it ships|it's back in stock) on {v}.
  start_date:
    rules:
      date_in_days: "{n} days from now"
      phrase: from {v}|from {v}|starting [on] {v}|on {v}|(arriving|beginning) [on] {v}
      fragment: from {v}|starting {v}
      statement: (it starts|we arrive|i'd like to start|starting) on {v}|<named_statement>
      slot_change: <named_change>|start on {v} instead
      echo: from {v}
      question: <named_question>|from when?|when (does it|do you want to) start?
  end_date:
    rules:
      date_in_days: "{n} days from now"
      date_in_weeks: "{n} weeks from now"
      date_in_one_week: a week from now
      phrase: (until|till|to|through) {v}|(returning|back|ending|coming back) [on] {v}
      fragment: (until|till|back) {v}
      statement: (it ends|i'm coming back|we finish) on {v}|(i need it|we're staying) (until|till) {v}|<named_statement>
      answer: "{v}|{v}|(until|till|on) {v}"
      slot_change: <named_change>|(extend it|stay|keep it) (until|till) {v} [instead]
      echo: until {v}
      question: <named_question>|until when?
  time:
    rules:
      slot: time
      amount: "{v}"
      phrase: at {v}|at {v}|at {v}|at {v}|at {v}|for {v}|(around|at about|at around|about|say) {v}|at {v} (sharp|or so|if possible)|@ {v}
      fragment: "{v}|{v}|at {v}"
      statement: |
        6* (let's say|let's do|i was thinking|i can come|i'd like it|we can be there|it should be|ideally|make it|put me down) (at|around|for) {v}
        5* (can you do|could we do|how about|what about|do you have (anything|a slot)|is there (anything|a slot|space)|anything) (at|around) {v}?
        4* [at|around] {v} (works|would be (good|great|best|ideal)|suits me|is a good time|would work)|the <slot> is {v}
        4* (i'm (aiming|hoping) for|let's (aim for|go for|try)|it'd have to be|i could (be there|make it|get there) (at|for)|we'll (come|be there|be ready) at|pencil (me|us) in (for|at)|the best time is|time-wise,|i'm free at) {v}|(is|would) {v} (be ok|doable|free|open|too much to ask)?
      clause_statement: (can|could) <agent> <predicate> (at|around) {v}?|<agent> (should|needs to|can) <predicate> at {v}|(have|i'd like|i need) <agent> [to] <predicate> at {v}
      answer: |
        12* {v}
        8* <maybe> [at|around|about] {v}<please>|{v} (i think|if you can|ideally|if you have it|or so|sharp|would be great|works|is good)
        5* (can you do|how about|could we do|do you have|is there a) {v}?|is {v} (ok|free|possible)?|let's (do|say) {v}
      slot_change: |
        8* [can you|can we|could we|please|let's|i need to] (move|push|shift|bump|reschedule) (it|that) to {v} [instead]
        5* (can we do it|let's do it|i'll come|come|can we start) at {v} instead|(a bit|can we go|make it|can it be) (later|earlier)[,] (say|like|at|maybe) {v}
        4* <named_change>|(push it back|bring it forward) to {v}|same day[,] but [at] {v}
      other_service_change: "[can you|please|and|also|can we] (move|change|switch|push|shift) the <service_noun> to {v} [instead]|(make|have|i need) the <service_noun> at {v} [instead]|the <service_noun> (should be|needs to be) at {v}"
      refusal: (i can't (do|make)|not at|any time (but|except)|i'm busy at|just not at) {v}
      refuse_named: "[no,|sorry,|hmm,] {v} (is too (early|late)|doesn't work [for me]|is no good|is a bit (early|late|tight))[, anything else?]|i can't (do|make) {v}"
      echo: at {v}
      question: what time [would you like|works for you|suits you|were you thinking|is best]?|(and|at) what time?|(is there|do you have) a time (in mind|you prefer)?
      clause_question: (what time|at what time) should <agent> <predicate>?
      upper_limit: (before|by|no later than|not after) {v}|{v} (at the latest|or earlier)
      lower_limit: (after|from|no earlier than|not before|not until) {v}|{v} (at the earliest|or later|onwards)
      upper_statement: (it has to be|i need it|any time|sometime) <upper_limit>|nothing (after|later than) {v}
      lower_statement: (it has to be|i'm free|any time|sometime) <lower_limit>|nothing (before|earlier than) {v}
      upper_echo: before {v}
      lower_echo: after {v}
      slot_waiver: <waiver>|(any time|anytime|whatever time|whenever) (is fine|works|will do|suits me|you have|that day)|i don't mind (when|what time)|i'm free all day
      same_phrase: at the same time [as the {other}]
      same_statement: "[the] same time [as the {other}]"
      same_answer: <same_statement>
      system_fact: (we open|we close|the last slot is|it gets busy) at {v}.
      distractor: |
        5* (are you [still] open|do you (open|close|shut)|is it busy|will anyone be there) at {v}?|are you open (until|till|past) {v}?
        5* (i've been up since|i (called|rang|tried you) (yesterday|earlier) at|last time we came at|i usually have lunch at|my alarm went off at) {v}
        3* i'll (call|message|ring) you back at {v}
      too_high: "{other} is [a bit|way] too late(,|.| -) (make it|can you do|how about|let's do|say) {v}|earlier than {other}[,] (say|like|maybe|ideally) {v}|(move|bring) it [forward] from {other} to {v}"
      too_low: "{other} is [a bit|way] too (early|tight)(,|.| -) (make it|can you do|how about|let's do|say) {v}|later than {other}[,] (say|like|maybe) {v}|(move|push) it [back] from {other} to {v}|i won't make {other}[,] (say|can we do) {v}"
      complaint: (that's|it's|hmm, that's) [a bit|way|far] too (late|early)|(anything|is there anything|do you have something|can it be|nothing) (earlier|later)?
      offer_complaint: <complaint>|too (early|late) [for me]|(i'm|i'll be) (at work|in a meeting|still asleep|driving) then
  arrival_time:
    rules:
      phrase: (arriving|to arrive|getting there|that gets in) (by|at|before) {v}|by {v}
      fragment: (arrive|arriving|there) by {v}
      statement: i (need|have|want) to (arrive|be there|get there) (by|at|before) {v}
      answer: "[by|before] {v}"
      slot_change: <named_change>|<statement>
      echo: arriving by {v}
      question: when do you (need|want) to (arrive|be there)?
  leave_time:
    rules:
      phrase: (leaving|departing|that leaves|to leave) (at|around) {v}
      fragment: (leave|leaving) at {v}
      statement: i (want|need|'d like) to (leave|depart|set off) (at|around) {v}
      slot_change: <named_change>|leave at {v} instead
      echo: leaving at {v}
      question: (when|what time) (do you want|would you like) to leave?
  start_time:
    rules:
      phrase: from {v}|starting at {v}|at {v}
      fragment: from {v}
      statement: (it starts|let's start|we begin) at {v}|<named_statement>
      slot_change: <named_change>|start at {v} instead
      echo: from {v}
      question: (what time|when) (does it|should it) start?
  end_time:
    rules:
      phrase: (until|till|to) {v}|(ending|finishing) at {v}
      fragment: (until|till) {v}
      statement: (it ends|we finish|we'll be done) at {v}|<named_statement>
      answer: "[until|till|at] {v}"
      slot_change: <named_change>|(finish|end) at {v} instead
      echo: until {v}
      question: until (when|what time)?|(what time|when) does it end?

  flag:
    rules:
      slot: <feature>
      true_phrase: with <feature>|that has <feature>|including <feature>|, <true_statement>
      false_phrase: without <feature>|with no <feature>|, <false_statement>
      true_statement: (i need|i want|i'd like|it (must|should) (have|be)|add|include|yes to|we'll need|make sure (there's|it's)) <feature>|<feature> (please|is a must|would be great|is important)
      false_statement: (no|i don't want|i don't need|skip the|without|no need for|it shouldn't (have|be)|not) <feature>|<feature> (isn't needed|is not necessary|, no)
      true_answer: <yes>|<yes>|<yes>[,] (i do|that would be good|i need that)|<yes>, <true_statement>
      false_answer: no|nope|no thanks|no, (i don't|no need|not this time)|no need|no, <false_statement>
      true_change: <true_statement> after all|i do (want|need) <feature>
      false_change: <false_statement> after all|(remove|take off) the <feature>, i don't want it
      true_echo: with <feature>
      false_echo: without <feature>
      question: (do you (need|want)|would you like) <feature>?
      slot_waiver: (i don't (care|mind) about|i'm not bothered about) <feature>|<feature> <no_matter>|with or without <feature>[, either is fine]

  category:
    rules:
      value_object: a {v} {noun}|a {v} {noun}|a {noun} with {v}
      phrase: with {v}|for {v}|, {v}|, {v}|with [a|the] {v} <slot>|, {v} <slot>|, <statement>
      fragment: "{v}|{v}|{v} <slot>"
      statement: |
        6* (i'd like|i want|i need|let's do|go with|i'll take|we'd like|can i get) {v}|{v} (please|would be good|is fine)|<named_statement>
        5* <like_plainly>|<brief_like>|<want>
      answer: "{v}|{v}|<short>|<statement>"
      slot_change: <named_change>|<plain_change>
      echo: with {v}|with [the] <slot> {v}
      question: <system_request>|<named_question>
      slot_waiver: <waiver>
      before: "{v}"
      after: (with|in|for) {v}|, {v}|with [a] {v} <slot>
  job:
    rules:
      thing: a {v}|the {v}|{v}
      topic: "{v}|{v}|the {v}"
      trait: a {v}
      value_object: a {v}|a {v}|a {v}|a (quick|proper|good) {v}|{v}|the {v}|a {v} {noun}
      paraphrase: "{a:many} {b:past}|{a:many} done|{a} {b:past}"
      paraphrased_phrase: to (get|have) (the|the|my|his|her|their) {v}
      paraphrased_statement: (he needs|she needs|i need|i want|can you get|just needs|i'd like) (his|her|the|their) {v}
      paraphrased_answer: "[just] (his|her|the|) {v}<please>|<paraphrased_statement>"
      paraphrased_value_object: (his|her|the) {v}
      phrase: for a {v}|for a {v}|for [the] {v}|to (get|have) a {v}|, just a {v}
      fragment: "[a] {v}|{v}"
      statement: |
        6* (he needs|she needs|it needs|i need|i'd like|i want|we need|it's for|it's|just|he's due|she's due for|let's do|can you do) (a|a|the|) {v}
        3* [a|the] {v} (please|would be good|is what we need|should do it)|<named_statement>
        4* (i'm after|we're after|i was thinking|it's time for|book|sign (me|us) up for|we'll go for|only|it's just for|the usual,|probably) (a|the|) {v}|(do you (do|offer)|can (i|we) (get|have)|could you manage) (a|the|) {v}?
      answer: |
        8* [a|the|just a|just the|only a] {v}<please>
        4* <statement>
      plain_change: "[can you|let's|please] (make (it|that)|change (it|that) to|switch [it] to|upgrade [it] to|swap (it|that) for) (a|the|) {v} [instead]|(let's do|can we do|i'd rather have|just do|go for) (a|the) {v} instead"
      option: a {v}
      echo: for a {v}
      question: (what|which) <slot> [would you like|is it for|do you need]?|what (would you like done|are we doing|needs doing) [today]?
  kind:
    rules:
      phrase: <after>
      fragment: <keyword>
      statement: <like>|<like_plainly>|<brief_like>
      answer: "{v}|<short>"
      plain_change: <instead>
      slot_change: <replace>
      echo: <trait>
      system_unavailable: <system_failure>|(sorry|i'm afraid)[,] <topic> is (sold out|out of stock|not available).
      option: <topic>
      question: <system_request>
      slot_waiver: <dont_care>
