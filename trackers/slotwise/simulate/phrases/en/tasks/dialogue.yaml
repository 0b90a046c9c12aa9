# Intents, replies, fillers and the system's turns. A rule here replaces the general rule of the same name.
# <verb>, <object_noun>, <purpose_verb> and <purpose_noun> come from an intent's description.
language: en
rules:
  verb: get
  object_noun: <item>
  purpose_verb: handle
  purpose_participle: handled
  purpose_noun: order
  small_number: two|three|four|five|2|3|4|6|10
  i_want_to: |
    8* (i'd|i would|we'd) (like|like|love) to
    8* (i|i|we) (want|need|need|have) to
    8* (can|could) (i|i|you|you|we) [please]
    4* (i'm|we're) (looking|hoping|trying|calling|wanting) to|(i was|just) (hoping|wanting) to|(need|want|looking|hoping) to|i wanna
    4* please|
    3* (is it|would it be) possible to|(any chance|i was wondering if|do you think) (i|you) could|(can you|please) help me
    2* how do i
    2* i think it's time to
    3* (i'm|we're) (going to need|keen|ready|planning|here|getting in touch|messaging) to|(i|we) (should|ought to|really must|'d better|still need to|forgot to)
    3* (would|will) you be able to|(am i|are you) able to|(is there a|any) way (to|i can)|(wondering|just checking|wanted to see) if (i|you) (can|could)|let's|go ahead and
  i_require: i need|i need|i want|i'd like|we need|need|can i (get|have)|could i (get|have)|i'm after|looking for|i'm looking for|any chance of|we'd like|i could use
  intent_verb: <verb>
  intent_object: a <object_noun>|a <object_noun>|a <object_noun>|a <object_noun>|the <object_noun>
  purpose_object: (my|our|the) <purpose_noun>
  task: <i_want_to> <intent_verb> {object}
  task_for: <i_want_to> <intent_verb> {object} for {subject}
  uncounted_phrase: <noun_phrase>
  counted_subject: "[my|our] {a} {b}"
  product_request: <i_want> {v}|<i_require> {v}|{v}<please>|<is_there> {v}?
  subject_statement: (it's for|it's|this is for|for|i have|i've got|i'm bringing) {v}|{v}
  attach_details: "{a} {b}"
  join_phrases: "{a} {b}|{a} {b}|{a} {b}|{a} {b}|{a}, {b}"
  join_fragments: "{a}, {b}|{a}, {b}|{a}, {b}|{a} {b}|{a}. {b}|{a} and {b}"
  join_clauses: |
    9* {a}, {b}
    7* {a}. {b}
    4* {a}[,] and {b}
    3* {a}( -|. oh and|. also|. and|...|, oh and) {b}
  revision: |
    8* (actually|actually|sorry|oh wait|wait|hmm|oh|oops|no wait|hang on|ah)[,] {v}
    4* (on second thought|change of plan|i changed my mind|my mistake|sorry, my bad|thinking about it|you know what|one change|small change|sorry to be a pain)(,|.|:) {v}
    3* {v}[,] (actually|sorry)
    4* (turns out|i've just checked and|i just realised|i got that wrong,|i messed up,|sorry i misspoke,|correction,|update:|scratch that,|ignore that,|wait sorry,|ugh sorry,|i've been told|ok so) {v}
  add_task: |
    6* {v}
    8* (also|and|oh and|oh, also|one more thing,|and also|while i'm here,|next,|now|then|plus|by the way,) {v}
    4* {v} (too|as well)
    4* (while we're at it,|before i forget,|oh, and since i'm here,|i nearly forgot,|last thing,|on top of that,|in that case|great. also|and then|second thing,) {v}
  switch_task: "{v}|(actually|sorry|wait|hmm|you know what|on second thought|change of plan|something's come up|ok now|bad news)[,] {v}"
  next_product: |
    8* (now|next|ok now|and now|next up|moving on|next item|next thing|second thing)(,|:|) {v}
    8* (that's (sorted|done|that one done|it for (that|those))|done with (that|those)|ok that's one thing|great, add (that|those)|enough of those)(,|.) (now|next|also|) {v}
    6* (something (else|different) now|different (thing|item)|new (item|search)|separately|on to something else|another thing|one more thing|for my (wife|husband|son|sister) now)(,|:|.) {v}
    5* (forget|never mind|leave|scrap) (that one|those|that item)(,|.) (something else,|now|new item,) {v}
    5* (now i also need something else|i also need another thing)(,|:) {v}|(oh and|now also|and separately)[,] {v}
  next_item: (now (another|a second|a separate) one|i have another one|one more, separate from that|and a new one|next one)(,|:|.) {v}
  restart: |
    8* [ok|actually|sorry|no|hmm|you know what,] (let's|can we|i want to|i'd like to|please|just|) (start over|start again|start from scratch|start fresh|begin again|go back to the (start|beginning)|reset|restart)
    6* [actually|ok|please|just] (forget|scrap|clear|wipe|reset|ignore|delete|scratch) (everything|all of that|it all|all that|the whole thing|everything i said|the lot)[, (let's |)start (over|again)]
    3* (clean slate|fresh start|from the top|back to square one) [please]
    2* this is all wrong, start over
    5* [no no,|ugh,|sorry,|wait,] (i've (messed|mixed) (this|it all) up|none of that is right|i got it all wrong|this isn't working|i'm confused now)(,|.) (let's|can we|) (start (over|again|afresh)|try again from the start|redo the whole thing|take it from the top)
    4* (new search|start over|reset|restart|clear all|clear (all|my) filters|wipe the slate [clean]|remove all [of] (that|the filters)|pretend i said nothing|disregard everything [so far]|throw (it all|all that) out|erase everything)<please>

  # In format 1, "forget the area" is a don't-care. Here it clears the slot, and "now a skirt" starts a new item.
  drop: <rethink> <dont_care>|<dont_care> (after all|then|now)|i (no longer care|don't care any more) about [the] <slot>|<widen>
  shop_next: "[i want|let's do|show me|can i see|how about|make it] {v} instead|(switch|change) (it|that) to {v}"
  aside: |
    3* <i_hate> <unrelated>|<i_love> <pleasant>
    3* <task_aside>

  confirm_all: |
    8* <yes>
    6* <yes>[,] (that's (right|correct|it|perfect|fine|all correct)|perfect|go ahead|please|thanks|thank you|all good|sounds good|book it|do it)
    5* (sounds (good|right|great)|perfect|looks (good|right)|all (good|correct)|that works|that's fine|great|confirmed|go for it|lovely|👍)[, thanks]
    4* (yup|yeah|yep|ya|uh huh|correct|right|exactly|spot on|you got it|that's the one|all correct|nothing to change|no changes|100%|bang on|precisely|that's what i said|good to go|nailed it)[, thanks|, cheers|, go ahead]
  partly_agree: (yes but|almost|nearly|close|mostly|all good except|that's right except|yes, except|not quite|one thing|fine, but)
  accept: |
    8* [yes|yeah|ok|sure|oh|yep][,] (that works|that's fine|that's perfect|that'll do|sounds good|that would be great|that suits me|works for me|that's great|i can do that|that one)[, thanks]
    6* (yes|yes please|yeah|ok|okay|sure|perfect|great|fine|alright|go on then|lovely|deal|why not|yep)[, thanks]
    6* [ok|yes|great|fine|perfect|sure][,] (i'll take (it|that)|let's do (it|that)|book (it|that)|go with that|put (me|us) down [for that]|let's go with that|lock it in|we'll take it)
    3* (i guess|i suppose) (so|that works|that'll have to do)|not ideal but (ok|fine|i'll take it)|i can make that work
    5* [yeah|ok|oh|ooh|hmm ok|fine][,] (that'd (work|do|be fine|be lovely)|that should (work|be ok)|that's (ideal|even better|doable|alright)|i can live with that|no problem with that|can't argue with that|suits me|fine by me|happy with that|we can do that|i'm good with that)
    4* (sold|done|deal|go for it|do that|grab it|take it|sign me up|pencil (me|us) in|count me in|please do|yes, do it|that's the one|👍|ok 👍|k|yup|ya|sure thing|spot on)
  refuse_offer: |
    8* [no|nope|hmm|sorry|ah|nah][,] (that doesn't work [for me]|that's no good|i can't do that|that won't work|not that one|i can't make that|that doesn't suit me|not really)[, anything else?|, what else do you have?]
    5* (no|no thanks|nope|nah|no, sorry|i'd rather not|afraid not)
    4* (do you have|is there|got) (anything else|another option|something else)?|what else (is there|have you got)?
    5* (can't|can't, sorry|no can do|that's tricky|that clashes|not ideal|not keen|i'll pass|pass|hmm no|not for me|👎|rather not|that's not going to work|i was hoping for something else|no good i'm afraid|doesn't work|no, keep looking)[, what else?|, any others?]
  refuse_options: |
    3* [no|hmm|sorry][,] (neither|none) [of (those|them)] (works|work for me|is any good|suits me)[, anything else?]|(neither|none of those)[, sorry]
    3* [no,] i can't do (either|any of those)|(do you have|is there) anything else?
    3* (none|neither) (really|of them, sorry|, unfortunately)|(those|they) (don't|won't) work [for me]|(not those|no to both|both are bad for me|none of these, show me more|i don't like any of them|nothing there works)|(are those the only (ones|options)|is that all you have|any others)?
  option_noun: one|one|one|option|
  choose_first: the (first|first|1st) <option_noun>|first one|option (1|one)
  choose_second: the (second|second|2nd) <option_noun>|second one|option (2|two)
  choose_third: the (third|third|3rd) <option_noun>|third one|option (3|three)
  choose_last: the last <option_noun>|last one
  choose_earlier: the (earlier|earlier|earliest|sooner|early) (one|one|slot|option|<slot>)|the (earlier|earliest)
  choose_later: the (later|later|latest|late) (one|one|slot|option|<slot>)|the (later|latest)
  accept_earlier: |
    3* [ok|actually|fine|you know what,|on second thought,] (i'll take|let's go with|let's do|go back to|give me|book) (the|that) <slot> you (offered|suggested|mentioned|said) [earlier|before|first] [after all]
    3* (the|that) <slot> you (offered|suggested|mentioned) [earlier|before] (is fine|works|will do) [after all]
  accept_intent: yes|yes please|yes please|sure|yeah|ok|(yes|yeah|oh|oh yes)[,] (that would (be great|help|be handy)|good idea|let's do that|go ahead|i'd like that|please do)|go on then|why not
  refuse_intent: no|no thanks|no thank you|not (now|right now|this time|yet)|(no|nah)[,] (i'm good|that's ok|no need|i'll manage|that's all|i'll sort that myself)|maybe later
  acknowledge_fact: (ok|okay|i see|got it|good to know|right|fair enough|alright|oh ok|noted|hmm|not bad|that's fine|great|cool|sounds reasonable)[, thanks]
  finish: |
    5* [great,|perfect,|ok,|lovely,|brilliant,|awesome,] <thanks>[, <bye>|, see you then]
    5* [no,|no thanks,|nope,] (that's all|that's it|that's everything|nothing else|i'm done|i'm all set|all good) [for now|for today][, <thanks>|, <bye>]
    3* <bye>|see you (then|soon)|have a good (one|day|weekend)
  task_opening: (hi|hello|hey|hi there|good (morning|afternoon)|hiya|hey there|morning)[!|, how are you?|, can you help me?|, anyone there?|, i have a question|, i need some help|, is this the right place?]
  small_talk: |
    5* <thanks>|<stall>
    4* (are you a (bot|real person)|how are you|how's your day|can you repeat that|what can you do|are you still there|how does this work)?
    4* (haha|lol|hmm|ok|cool|nice|you're a star|sorry, got distracted|sorry, the doorbell went|brb|i'm back|lovely weather today)
  weekday: monday|tuesday|wednesday|thursday|friday|saturday|sunday
  task_aside: |
    5* (one|just one|give me one|two|give me two|give me 5) (sec|secs|second|moment|minute|minutes)[, (someone's at the door|my phone's ringing|brb)]|one (more|quick|last) (thing|question)|two quick questions
    5* i (bought one|was in|came by|called|ordered from you|tried another place|saw your ad|was here) (last <weekday>|yesterday|last week|<small_number> (days|weeks|months|years) ago|in (march|june|2019|2022))
    4* my <small_number> (kids|boys|girls|grandkids) (love (it|you|this)|are screaming|say hi|are helping me)|i've (been with you|lived here|been a customer) [for] <small_number> years
    5* (are you open|do you (work|open|deliver)) (on <weekday>s|on <weekday>|at weekends|late|on holidays|24/7)?|what (time do you (open|close)|are your [opening] hours) [today|on <weekday>s]?
    5* (do you take (cards|cash|amex)|is there parking|where are you [based]|how long (does it|will it) take|can i pay (later|online|on the day)|will i get a (reminder|confirmation|receipt)|what's your (cancellation|returns) policy|how much (is it|will it be|does it cost))?
    4* (my (friend|sister|neighbour|colleague)|someone called) <first_name_aside> (recommended you|told me about you|uses you)|say hi to <first_name_aside>
    4* (it's my first time|first time here|you got (5|five) stars online|i'm 100% sure|third time lucky|that's the one thing i forgot|no one told me|i'm on (2|5|10)% battery|it's been one of those days)
    3* (sorry (to be a pain|for the trouble|about the typos)|i'm (new here|in a bit of a rush|not good at this)|hope that's ok|it's (a gift|a surprise|for a special occasion))
    2* the last one was a (disaster|bit of a letdown)
    4* (can i (pay in|split it into) (2|3|three|four) (parts|instalments)|is (shipping|parking) free|do you (gift wrap|price match|have a loyalty card|do discounts for (2|two) or more)|is there a (deposit|warranty|waiting list)|do i (need to bring anything|get 30 days to return it)|who (do i ask for|will be there)|can i (wait there|change it later))?
  first_name_aside: Amy|Ben|Carla|Dev|Ed|Fran|Gary|Holly|Jim|Lena|Marcus|Nell|Pete|Rita|Steve|Tina
  task_opener: (ok|okay|right|alright|thanks|great|cool|oh|um|hmm|so|well|ah|got it|perfect|oh and|also|and)(,|,|.|)
  task_closer: (,|) please|(,|.) (thanks|thank you|cheers|thx)|, if (possible|that's ok|you can)|, if that works| 🙂| lol

  system_opening: (hello|hi|hi there|welcome|good morning)(,|!|.) (how can i help [you] [today]|what can i do for you|what are you looking for|what do you need)?
  system_prompt: (sure|ok|of course|no problem|happy to help)(,|.) (what do you need|what can i do for you|how can i help|what are you after)?
  system_ack: (sure|ok|got it|great|of course|no problem|thanks|lovely|perfect|noted|all right|certainly|done|happy to help|will do|updated)(.|.|!)
  system_more: |
    6* [<system_ack>] (anything else|is there anything else [i can do]|what else [can i do for you]|can i help with anything else|will that be all|any other preferences)?|<system_ack> (let me (check|look)|here's what i found|i have a few options|one moment).
    3* (here are (a few|some|three) (options|matches|ideas)|i found (4|7|12|23) (matches|results)|these are the closest|take a look at these|that narrows it down|we have several like that|i've updated the (search|booking)|added to your basket)(.|!) [anything else?|what do you think?|want to narrow it down?]
  system_echo: (ok|got it|great|sure|noted|right|lovely|done|so that's|i've put that down|changed|updated)(,|:) {v}.
  system_summary: |
    3* (so that's|to confirm:|just to confirm,|let me confirm:|i have it down|so,|please confirm:|that's) {v}(. is that (right|correct)|, (right|correct|ok)|. shall i (go ahead|book it|confirm)|. all good|)?
    3* (shall i|should i|can i) (book|confirm|go ahead with|put) (it|that) {v}?
  system_check: (is (that|it)|so that's|did you say|just to check,|was that|shall i put|just|so) {v}?|{v}, (right|correct|is that right)?
  system_propose: |
    3* (how about|what about|would you like|shall we say|can i suggest) {v}?|(would|does|will) {v} (work|suit you|do|be ok)?
    3* (i have|we have|i can (do|offer)|there's|the (next|first|best) (available|one) is|i'd (suggest|recommend)|i found) {v}(.|. does that work?|. any good?|, if that suits.|. shall i book it?)
    3* (there's (an opening|space|a gap|a cancellation)|we could fit you in|i could (squeeze you in|put you down)|the only thing left is|the earliest is)(,|:|) {v}(.|. shall i take it?|. would that do?|. want it?|. ok?)
  system_alternative: <system_propose>|(would {v} work|could you do {v}) instead?|(the (closest|nearest) is|but i have|i could do) {v}.
  system_options: |
    3* (i have|we have|i can (do|offer)|there's|you could have|the options are|we've got|i found) {v}(.|. which (one|do you prefer|would you like|suits you|works best)?|. any good?)
    3* (would you (like|prefer)|how about|which is better,|do you want) {v}?
  join_options: "{a} or {b}|{a} or {b}|{a}, or {b}"
  join_echoes: "{a} {b}|{a}, {b}"
  two_questions: "{a}, and {b}|{a}? and {b}"
  system_done: (done|all set|that's (done|confirmed|sorted|all arranged)|confirmed|great, it's in the system)(.|!) [anything else?|you'll get a confirmation shortly.|your reference is <reference>.]
  reference: (AB|KX|R|TQ|Z)(12|47|83|905|361)(4|7|0|58)
  system_done_with: (done|all set|you're (booked|all set|confirmed)|that's confirmed|confirmed)(,|:) {v}. [anything else?|see you then!]
  system_general_fact: |
    3* we're open (from (8|9|10) (to|until) (5|6|7|8)|<weekday> to <weekday>|every day except <weekday>|until (6|7|8)pm on <weekday>s).|we're closed on <weekday>s.
    3* (that (usually |)takes|please allow) (about|around|up to) ((20|30|45|90) minutes|<small_number> (hours|days)).|(delivery|shipping) takes <small_number> [working] days.
    3* (that (would be|comes to|costs)|there's a fee of|prices start at|shipping is free over) ($|£|€)(5|15|25|35|40|49|60|75).|we have (10|15|20)% off this week.
    3* (we take (cards and cash|all major cards)|there's free parking outside|you can cancel up to 24 hours before|returns are free for 30 days|<first_name_aside> will look after you).
  system_offer_intent: (would you like (me |)to|do you want (me |)to|shall i|should i|can i) [also] <intent_verb> {object} [for you|too|as well]?
  join_keywords: "{a} {b}|{a} {b}|{a} {b}|{a}, {b}|{a}, {b}|{a} / {b}|{a} - {b}"
  purpose_pronoun: me|me|us
  variation: |
    6* [actually|sorry|hmm|ok|wait,] (make (it|that)|change (it|that) to|let's (do|go with|say)|switch to|can we do|i'll go with) {v} [instead]
    4* (same|same thing|same again|all the same|keep the rest) (but|, just|except) {v}|(actually|correction:|scratch that,|no wait,|change of plan:|two changes:) {v}|{v} instead
  not_other: (not|can't do|definitely not) {v}(,|, so| -) the other (one|one|option) [please|then]|the other one, not {v}|{v} (is no good|won't work|is out)[,] so the other (one|option)

roles:
  act:
    rules:
      task: |
        8* <i_want_to> <intent_verb> {object}
        2* i need help to <intent_verb> {object}
  want:
    rules:
      intent_object: something|a <object_noun>
      task: <i_want> {object}|<i_require> {object}|<shop_request>
      shop_request: |
        6* {object}<please>
        6* (do you (have|sell|stock|do)|got|have you got|can i see|can you show me|show me|find me) {object}
        6* (i'm|i am|) (looking for|after|shopping for|on the hunt for|in the market for) {object}
        6* <i_want_to> (buy|order|get|find) {object}
      task_for: <i_want> {object} for {subject}
      task_next: (now|next|ok now|and now|then|after that|oh and now)[,] (i also need|i also want|i need|i'd also like|i need to get|show me|let's (do|look at)|on to|for|) {object}
  book:
    rules:
      intent_verb: <verb>|<verb>|book|book|get|schedule|arrange|set up|sort out|reserve|organise
      task: |
        10* <i_want_to> <intent_verb> {object}
        7* <i_require> {object}
        3* {object}<please>|(do you have|have you got|is there) (space|room|availability|time) for {object}|(put me down|book me in|sign me up) for {object}
        4* (can|could) you (fit|squeeze|get|pencil) (me|us) in [for {object}]|(i'm|we're) (due|overdue) [for] {object}|(any|got any|do you have any) (openings|slots|availability) for {object}|(time for|about time for|hoping for|booking for|enquiring about) {object}
      task_for: |
        8* <i_want_to> <intent_verb> {object} for {subject}
        6* <i_want_to> (book|get|bring|fit|squeeze) {subject} in [for {object}]|<i_want_to> (book|get) {subject} (in for|booked in for|) {object}
        6* {subject} (needs|needs|is due|is due for|could do with|really needs|is overdue for) {object}
        5* <i_require> {object} for {subject}|{object} for {subject}
      task_bare: <i_want_to> (book|make a booking|book in|book something|make a reservation|come in)|(do you have|any|got any) (availability|openings|slots|space)
      task_purpose: <i_want_to> (get|have) {subject} <purpose_participle>|(can|could) you <purpose_verb> {subject}
      system_done: (done|all set|you're booked [in]|that's booked|booked|your <object_noun> is (booked|confirmed))(.|!) [anything else?|see you then.|your reference is <reference>.]
  order:
    rules:
      intent_verb: <verb>|<verb>|order|get|book|arrange|have|request|add|use|sort out
      task: |
        10* <i_want_to> <intent_verb> {object}
        7* <i_require> {object}
        3* {object}<please>|(can|could) you send {object}|(do you (do|have|offer)|is there) {object}
      task_for: <i_want_to> <intent_verb> {object} for {subject}|<i_require> {object} for {subject}|{subject} needs {object}|(can|could) you send {object} for {subject}
      task_bare: <i_want_to> (order|place an order)
      task_purpose: |
        8* (can|could|would|will) (you|you|someone|the <object_noun>|your <object_noun>|you guys) [come and|also] <purpose_verb> {subject}
        5* (<i_require>|<i_want_to> <intent_verb>|send) (the <object_noun>|a <object_noun>|someone) to <purpose_verb> {subject}
        4* (please|i need you to|have the <object_noun>|i'd like you to) <purpose_verb> {subject}
        3* (i can't (drive|get there|make it over)|i don't have a car|i'm stuck at work)[,] [so] (can|could) (you|the <object_noun>) <purpose_verb> {subject}
        4* (i need|i'd like|can i (have|get)) {subject} <purpose_participle>|{subject} (needs to|has to|will need to) be <purpose_participle>
      system_offer_intent: (would you like|do you (want|need)|shall i (send|book|order|arrange)) (the|our|a) <object_noun> [too|as well]?
  cancel:
    rules:
      intent_verb: cancel|cancel|cancel|cancel|<verb>|call off|scrap|drop
      intent_object: (my|my|the|our|that|a) <object_noun>
      task: |
        10* <i_want_to> <intent_verb> {object}
        4* (i can't make it|something came up|we can't come|i'm ill|we're away|plans changed|i won't need it)[,] (so|please|can you|i need to|i have to) cancel {object}
        3* (i|we) (can't make|won't make|won't be needing|no longer need|don't need) {object}|i (have|booked|made) {object} (that i need to cancel|and i need to cancel it)
      task_for: <i_want_to> <intent_verb> {object} for {subject}|<i_want_to> cancel {subject}'s <object_noun>|{subject} (is (ill|sick|poorly)|can't come|has to miss it)[,] [so] (please|i need to|can you) cancel {object}
      task_bare: <i_want_to> cancel [it|that|the whole thing]|[just|please] (cancel it|call it off)|(i can't make it|we can't come) [after all][,] [please] cancel [it]|i need a cancellation
      system_done: (done|ok|no problem)[,] (that's|it's|your <object_noun> is) cancelled. [anything else?]
  change:
    rules:
      intent_verb: <verb>|change|move|reschedule|update|amend|rearrange
      intent_object: (my|my|the|our) <object_noun>
      task_bare: <i_want_to> (reschedule|make a change|rearrange)
  find:
    rules:
      intent_verb: <verb>|find|find|look for|search for|look up|see
      task: <i_want_to> <intent_verb> {object}|<i_want> {object}|<is_there> {object}|(any ideas for|what have you got for|recommend) {object}
      system_done: (i found|there are) <small_number> (results|matches|options).
  check:
    rules:
      intent_verb: <verb>|check|see|look up|know|find out|check on
      intent_object: (my|the) <object_noun>
      task: <i_want_to> <intent_verb> {object}|(what's|tell me|show me|any news on|what about) {object}
      system_done: here (it is|are the details). [anything else?]
  table:
    rules:
      task: |
        8* <i_want_to> (book|reserve|get|have|grab) {object}
        6* <i_require> {object}|(do you have|have you got|is there) {object}
        5* table|table|a table|reservation|booking
      intent_object: a table|a table|a table|a <object_noun>
  ride:
    rules:
      task: |
        8* <i_want_to> <intent_verb> {object}
        6* <i_require> {object}|(can|could) you send {object}
        6* (can|could) (you|someone) [come and] (pick (me|us) up|collect (me|us)|drive (me|us)|give (me|us) a (lift|ride))|[please] pick (me|us) up|(i|we) need (picking up|to be picked up|a lift)
  purchase:
    rules:
      intent_object: a <object_noun>|something
      intent_verb: <verb>|buy|order|get
