# Replies to system acts, requests, and fillers that do not change the state.
language: en
rules:
  any: |
    5* (any|anything|whatever|whichever|either|any of them|any one|any kind|all of them) [is fine|will do|works|is ok|is good|really|you like|goes]
    5* [i] (don't|do not|don't really|really don't) (care|mind)
    4* [it|that] (doesn't|does not|doesn't really) matter [to me]
    3* [i have|no,] no [particular|real|strong] preference
    3* [i'm|no,] (not fussy|not picky|not bothered|not fussed|easy|flexible|open to anything|fine with anything|good with whatever)
    2* (up to you|you choose|you pick|you decide|surprise me|your call|i'll leave it to you|dealer's choice|whatever you recommend)
    (it's all the same to me|makes no difference|not important|couldn't care less|nothing in particular|nothing specific|either way)
  "yes": |
    6* yes
    3* yeah|yep|yup|yes please
    3* (correct|right|exactly|that's right|that's correct|that's it|indeed|precisely|you got it|spot on|uh huh|mhm|affirmative)
    2* (sure|ok|okay|absolutely|definitely|of course|certainly|for sure|you bet|please do|go ahead)
  "no": |
    6* no
    3* nope|nah|no no|no, sorry
    2* (not really|not quite|not exactly|that's wrong|that's not right|wrong|no, that's not it|you misheard|i didn't say that)
  agree: |
    6* <yes>
    3* <yes>[,] (that's what i want|that one|i do|that's the one|sounds good|that works|that'd be great|perfect|that's what i said|i'd like that)
    (sounds good|that works|why not|go on then|fine by me|that would be great|perfect|i do|i think so|i guess so|good idea|i don't see why not)
  deny: |
    5* <no>
    no[,] (i didn't say that|that's not what i said|that's not what i meant|you got that wrong|i never said that|not necessarily)
  deny_and_dislike: |
    3* (<no>|god no|no way|ugh no)[,] (<i_hate> (that|it)|that <bad>|anything but that|definitely not that|<leave_out> that)
    (anything but that|absolutely not, i hate it|the opposite, i don't want that|no, rule that out)
  correct: |
    5* <no>(,|.|) (<either>|<i_want> <thing>)
    4* <no>(,|.) (i said|i meant|i asked for|it should be|it's|make it|i was asking for) <either>
    2* <no>(,|.) <instead>
  agree_dislike: |
    6* <yes>
    4* <yes>[,] (not that|none of that|i don't want (it|that)|leave (it|that) out|rule it out|i hate it|can't stand it|avoid it|anything but that|skip it|not for me)
    (no, i don't want (it|that)|no, none of that|i really don't|get rid of it|please leave it out|that's out)
  deny_dislike: |
    3* <no>[,] (i didn't say that|i never said that|don't rule it out|no need to exclude it|you misunderstood|that's not what i meant)
    (that's wrong|not quite|you misheard|i didn't say that|no need)
  deny_and_like: |
    4* <no>[,] (i do want (it|that)|i (like|love) (it|that)|that's what i want|i actually like it|i want that|it's my favourite)
    (the opposite|on the contrary|quite the opposite|other way round)[,] i (want|like|love) (it|that)
  correct_dislike: |
    2* <no>[,] it's <topic> (i don't want|i can't stand|that i don't like|that's out|i want to avoid)
    2* <no>[,] (i said|i meant) (no|not) <topic>
  that: that|that one|it|this one
  take_up: |
    5* [ok|yes|sure|great|alright|fine|yeah][,] (let's go with|i'll take|let's do|let's try|i'll go for|i'll try|go with|i'll have|i want|i'd like|let's <use>|i'll <use>) <that>
    4* [ok|yes|oh|yeah] (that|that one) <good>
    2* (sounds (good|great|perfect)|perfect|good idea|great choice|nice one), (<that> please|let's do it|i'm in|go for it|i'll take it|that'll do)
    2* (that'll do|that's the one|go on then|yes please|sure, why not|i like the sound of that|count me in|sold|works for me|i'm happy with that)
  take_up_instead: |
    3* [ok|fine|alright|sure][,] (let's go with|i'll take|let's do|let's try|give me|i'll have) <that> instead
    2* [ok|fine|yes][,] (switch to|change to|make it|change it to) (that|that one) [then]
  reject: |
    4* [no,|nah,|hmm,|ugh,] (<i_hate>|<leave_out>) (that|that one)
    3* [no,|nah,|oh] (that|that one) <bad>
    2* (not that one|not that|no, not that|anything but that|i don't like the sound of that|i'll pass on that)[, something else|, what else is there?|, next]
    2* <slot_reject>
  slot_reject: (no thanks|no way|nope)[,] (i don't want (it|that)|not that|not for me)
  reject_current: |
    4* [actually|hmm,|no,] (<i_hate>|skip|not) (that one|this one|that <item>)[, something else|, next]
    2* (that one|this one) <bad>
    2* <slot_reject>
  keep_current: |
    [ok|yes|great][,] (i'll take|let's go with|i'll stick with|keep) (that one|this one|it)
    (that one|this one) (is fine|is good|works|it is|will do)
  take_that: |
    3* (that|this) <slot> <good>
    3* (<i_love>|i want|let's go with|i'll take|let's stay with) (that|this) <slot>
    2* (more|anything else|others|something else|what else is there) (with|in|of) (that|the same) <slot>
    3* <slot_take>
    2* (<i_want>|<is_there>) (something|anything|more) (in|with|of) (this|that) <slot>
  slot_take: (i like|i want) that <slot>
  reject_that: |
    4* (<i_hate>|not|anything but|avoid|skip) (that|this) <slot>
    2* (that|this) <slot> <bad>

  it: it|it|it|that|that one|this one|the <item>|that <item>
  tell_me: |
    5* (what's|what is)
    4* (can|could|may) (i|we) [please] (have|get|know|ask for|grab)
    4* (can|could|would|will) you [please] (tell me|give me|send me|share|provide|check|look up|let me know|confirm|remind me of)
    (do you (know|have)|have you got|any idea of|what about|how about|what was|and)
  i_need: |
    3* [please|just] (tell me|give me|send me|let me know|show me|gimme|text me|list)
    3* (i need|i'd like|i want|i'll need|i just need|i'd like to know|i want to know|i need to know|i'm curious about|i was wondering about)
  ask_by_name: |
    8* <tell_me> (the|the|the|its|their) <slot>?
    5* <i_need> (the|the|its|their) <slot>
    3* [the|just the|and the] <slot>(?| please|, please)
    (you didn't mention|i didn't catch|i forgot|i don't know|i'm missing|i can't find) the <slot>[, what is it?]
    the <slot> would be (helpful|useful|good to know|handy)
  ask_of: |
    5* <tell_me> the <slot> (of|for|on) {it}?
    3* <i_need> the <slot> (of|for) {it}
    (what|which) <slot> (is {it}|does {it} have)?
    (about|as for|regarding) {it}[,] <tell_me> the <slot>?
    (for|with) {it}[,] (what's the|what) <slot>?
    <slot> (of|for|on) {it}(?| please)
  ask_about: <ask_of>|<slot_ask_about>|<slot_ask_about>
  ask: |
    9* <ask_by_name>
    <ask_of>
    5* <slot_ask_about>
    4* <slot_ask>
  slot_ask_about: <ask_of>
  slot_ask: <ask_by_name>
  do_you_know: do you know|can you tell me|could you tell me|any idea|i wonder|i'd like to know|tell me|i need to know|remind me
  not_asking: (i don't need|no need for|i already have|i already know|i've got|don't bother giving me) the <slot>
  whether: |
    4* is (it|that|that one|this one|that <item>) <trait>?
    (do you know|can you check|can you tell me) (if|whether) (it's|that one is) <trait>?
    (that one's|that's) <trait>, (right|isn't it|correct)?
    2* is (it|that) (<trait>|<trait> or not|<trait> by any chance|<trait> at all)?
    (it's|so it's) <trait>(, yeah|, right|, is it| then)?|(isn't it|would that be|does it count as) <trait>?
    <trait>, is it?
  whether_of: |
    4* is {it} <trait> [or not]?
    (do you know|can you check) (if|whether) {it} is <trait>?|{it} is <trait>, (right|isn't it)?|{it}, is (it|that) <trait>?

  unrelated: |
    (waiting|queues|long lists|surprises|rushing|typing|spam|ads|making decisions|small talk|wasting time|being late|mondays|the rain)
    (this weather|traffic|forms|paperwork|my job|commuting|noise|crowds|hassle|guessing|sales talk|scrolling|exams|meetings)
  pleasant: (chatting with you|this app|your help|a bit of advice|good news|a quick answer|some ideas|planning ahead|a bit of time to think|the sunshine)
  aside: |
    3* (<i_hate> <unrelated>|<i_love> <pleasant>)
    2* (i'm|we're) (not in a hurry|in a bit of a rush|new here|not from around here|just browsing|not good at this|a bit tired|so indecisive|running late)
    2* it's (for|) (a birthday|a special occasion|an anniversary|a surprise|a treat|a last minute thing|a get-together|nothing special)
    2* (it's been a long (day|week)|i just got off work|i don't have much time|i've never done this before|i can never decide|i don't know much about this)
    2* (sorry (to be a pain|to be picky|for the trouble|for the delay|about the typos)|no (rush|pressure|worries|offence)|hope that's (ok|not too much)|if that makes sense)
    (my (battery is dying|train is late|internet is slow|friend told me about you|friends are visiting)|<someone> is (coming too|with me|waiting|no help))
    (don't (ask me why|judge me|laugh|take too long)|i don't mind waiting|take your time|i can't wait|not that it matters|believe it or not)
    3* <domain_aside>
  domain_aside: i've been looking for ages|i haven't had any luck so far|i want to get this sorted
  in_passing: |
    2* <somebody> (was talking about|mentioned|wrote an essay on|did a quiz about|posted something about|told a long story about) <topic> <once><so_what>
    i (saw an ad for|read an article about|heard a podcast on|overheard someone talking about) <topic> <once><so_what>
    4* <slot_anecdote><so_what>
  slot_anecdote: <somebody> (tried|had|went for|was reading about) <topic> <once>
  somebody: my (neighbour|cousin|old teacher|uncle|dentist|ex|landlord|aunt|old boss)|a (guy at work|friend of a friend|woman on the bus)
  once: yesterday|last week|once|the other day|this morning|years ago|
  so_what: (||||, funny|, anyway|, small world|, but that's another story|, just saying| lol|, random i know)
  thanks: |
    4* (thanks|thank you) [a lot|so much|very much|for your help|for that|anyway]
    (cheers|much appreciated|many thanks|ta|you've been a great help|that's helpful|appreciate it)
  bye: bye|goodbye|good bye|see you|have a nice day|take care|bye for now|good night
  stall: |
    3* (let me (think|check|see|ask <someone>)|hold on|one (moment|second)|give me a (minute|sec)|hang on|i'll get back to you|i need to think about it)
    (what are my options|what do you mean|why do you ask|can you repeat that)?|good question, let me think
  chat: |
    5* [ok,|alright,|i see,] <thanks>[, <bye>]
    3* [no,|no thanks,|nope,] (that's all|that's it|that's everything|nothing else|that will be all|i'm done|i'm all set|that's all i need) [for now][, <thanks>|, <bye>]
    <bye>
    (hi|hello|hey|good morning|hello there)[, how are you?|, can you help me?|, anyone there?|, i need some help]
    3* <stall>
    2* (hmm|i see|got it|noted|interesting|ok|good to know|oh really|huh)
    2* (what else (is there|have you got)|anything else|any others|are there more|what are my options|what do you recommend|can you show me more|is that all|any other suggestions)?
    2* (are you a (bot|real person)|can you (repeat that|say that again)|what do you mean|how does this work|sorry, what|what can you do|are you still there|what's the weather like|how are you)?
    (never mind|no worries|no problem|don't worry about it|no idea why i asked|oh well|fair enough)[, <thanks>|, let me think]
    5* <aside>
  opener: |
    4* (um|uh|hmm|well|so|oh|hm|erm|ah)[,]
    (let me think|let's see|honestly|to be honest|look|listen|basically|you know|tbh|i mean|the thing is|by the way|one more thing),
  greeting: |
    4* (hi|hello|hey|hi there|hello there|good (morning|evening|afternoon)|hiya|excuse me)(,|!|.|)
    [hi,|hello,] (can you help me?|i need some help.|quick question,|i hope you can help.|i could use some advice.)
  acknowledge: (ok|okay|right|alright|i see|thanks|thank you|got it|ok thanks|oh ok|noted|now|also|and|oh and)(,|.|)
  praise: (great|perfect|sounds good|that sounds (great|nice|good)|lovely|excellent|nice|cool|awesome|wonderful|brilliant|good)(,|.|!)
  closer: |
    4* [,] please
    3* , <thanks>
    (, if (possible|that's ok|you can|you don't mind)|, i think|, i guess|, to be honest|, if that helps| lol| haha|, ok?)
  excuse: |
    4* (,|,| because| since| as) (i don't have (much time|long|all day)|i can't be bothered to think|i'm not good at choosing|i don't know the place|i'm too tired to think)
    3* (,|,| because| since| as) (it's been a long day|i'm meeting a friend|we're celebrating|my parents are visiting|i'm new here|it's easier|that's what we agreed)
    2* , (sorry|sorry i'm in a rush|no particular reason|don't ask why|can't help it|haven't in ages|nothing personal|no need to overthink it|should have said)

  or: |
    10* {a} or {b}
    {a}, or {b}|{a} or maybe {b}|{a}/{b}|{a}, {b}
    2* {a} and {b}
  and: |
    6* {a} and [the] {b}
    {a}, {b}|{a} plus [the] {b}|{a} & {b}|{a} as well as the {b}
  list: |
    4* {a}, {b}
    {a} and {b}
  row: |
    3* {a}, {b}
    2* {a} {b}
    {a}/{b}|{a} and {b}
  join: |
    7* {a}, {b}
    7* {a}. {b}
    5* {a}[,] and {b}
    2* {a}[,] but {b}
    {a}(;| -|...|!) {b}
    {a}(. oh and|. oh,|. and|, oh and|. by the way,|. anyway,) {b}
  turnabout: "{a}(,|.|;| -|, but| but|. but|, though|. however,) {b}"
  beside: |
    5* {a}, {b}
    4* {a}[,] but {b}
    {a} {b}

  system_greeting: hello, how can i help?|hi! what are you looking for?|welcome. what can i find for you?
  system_request: (what|which) <slot> (would you like|do you have in mind|are you after)?|do you have a preference for the <slot>?
  system_confirm: (so you want|did you say|you'd like|just to check, you're after|shall i look for) <thing>?
  system_confirm_dislike: (shall i rule out|so i should leave out|do you want me to avoid) <topic>?
  system_suggest: (i can offer|there is also|i do have|many people choose) <thing>.
  system_offer: (i found|i can recommend|one match is|you might like) <thing>.
  system_answer: it is <trait>.
  system_answer_other: (i have sent you|here is|i've just texted you) the <slot>.
  system_failure: (sorry, i found no match for|i'm afraid nothing came up for|there are no results for) <topic>.
  system_more: (anything else?|is there anything more i should know?|noted. what else?|ok. can i help with anything else?)
  system_show: |
    (do these suit you?|here is what i found.|take a look.|what do you think?|this is what we have.)
    [sure.|ok.|noted.|no problem.] (here are (a few|some|some more|the closest ones|a few ideas).|how about these?|these might work.|any of these?)

tidy:
  "^, ": ""
  " (?=[,.?!;:]|'[a-z]{1,2}\\b)": ""
  "(?<=[?!])[,.;!]+|(?<=,)[,.]|(?<=\\.),": ""
  "a (?<!\\wa )(?=[aeio]|u(?!ni|s[eu]))(?!one\\b|eu)": "an "
  "\\b(?:the|any|an?) (?=(?:the|an?|any|some|anything|something)\\b)": ""
  "\\b(but|and|with|still) no (?=(?:the|an?|anything|something)\\b)": "\\1 not "
  "\\b(food|priced|please|instead|then|side|end|range|of town),? \\1\\b": "\\1"
  "anything (?=an? )": ""
  "nothing (?=an? )": "not "
  " (?:side|end)(?= (?:side|end|area|part)\\b)": ""
  "these(?<!of these) is\\b": these are
  "ones is\\b": ones are
  " is these\\b": " are these"
slips:
  "don't": dont, do not
  "doesn't": doesnt, does not
  "can't": cant, cannot
  "isn't": isnt, is not
  "won't": wont, will not
  "i'm": im, i am
  "i'd": id, i would
  "i've": ive, i have
  "it's": its, it is
  "that's": thats, that is
  "what's": whats, what is
  "let's": lets
  you: u
  please: pls, plz
  thanks: thx
  something: smth, somethin
  because: cause, cos, bc
  though: tho
  and: "&, n"
  want to: wanna
  colour: color
  favourite: favorite, fave
  ok: okay, k
