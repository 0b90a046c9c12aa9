# More wording for the rules of preferences.yaml and replies.yaml: slang, emoji, formal, learner and spoken English.
language: en
rules:
  emoji_like: 👍|👍|👍|👌|❤️|😍|✅|🔥|🙌|💯|🤩|✔️|🥰
  emoji_dislike: 👎|👎|👎|❌|🚫|🤮|🤢|🙅|⛔|😖
  i_want: |
    3* (lowkey want|kinda want|def want|rly want|craving|gotta have|i'm down for|down for|i'm tryna (get|find)|hook me up with|hit me with|lemme (get|see|have)|i could really go for|i'm game for)
    2* (i should like|i would be grateful for|i wish to (have|find|request)|kindly (find|show|suggest|provide)|i am seeking|my preference would be|i would appreciate|we would be delighted with|i'm inclined towards|i shall have)
    2* (i am wanting|i want to have|please give|i search|i look for|i am needing|for me|i like to have|me and my friend want|is possible to have|i am interesting in)
    2* (i (think|guess|reckon|suppose) (i want|i'd like|i'll go for|we need)|i('ve| have) (decided on|settled on|opted for|landed on)|i'm going (with|for)|we('ve| have) agreed on|put me down for|sign me up for|count me in for)
    (i want, um,|i'd like, like,|i need, uh,|i'm looking for, you know,|i want... i want|can i, can i get|i guess i'm sort of after)
    (filter (by|for|on)|select|set it to|limit it to|narrow it to|focus on|prioritise|stick to|go for|aim for)
  good: |
    3* (slaps|rocks|rules|ftw|is fire|is the move|is my jam|is the best|is goated|is a vibe|is where it's at|all day|sounds (dope|sick|ace|fab|bomb|lush|amazing|fun)|hits the spot|it is)
    2* (would be (most welcome|much appreciated|splendid|preferable|suitable|wonderful)|is (essential|non-negotiable|a priority|important to me|required|key|acceptable)|gets my vote|ticks the box|is calling my name|fits the bill)
  brief_like: |
    2* <topic> <emoji_like>|<emoji_like> <topic>|i ❤️ <topic>
    <topic> (yep|yeah|ya|def|for sure|all good|is a yes|100%|yesss)
  brief_dislike: |
    2* <topic> <emoji_dislike>|<emoji_dislike> <topic>
    <topic> (nah|nope|naw|no way|hell no|is a no|ew|hard pass|never)
  i_hate: |
    3* (not feeling|i'm not feeling|not down for|not a fan of|can't be doing with|i'm so over|i'm done with|not vibing with|miss me with|hard pass on|screw|to hell with|i ain't into|not big on|no love for)
    2* (i would prefer to avoid|i must decline|i do not care for|i have an aversion to|i'd be grateful if you omitted|i'm afraid i dislike|i would rather forgo|i object to|i am not fond of)
    (i no like|i not want|i am not liking|i no want|for me is no good)
  bad: |
    3* (is (trash|mid|gross|lame|rubbish|meh|the pits|not it|a nope|a turn-off|cringe|grim|naff)|ain't it|can get lost|gives me the ick|stinks|blows)
    (is (unsuitable|unacceptable|not appropriate|undesirable|best avoided)|would not be suitable|holds no appeal)
  refuse: |
    3* (anything|literally anything|i'll take anything|i'm fine with anything|i like everything|open to anything|we'll have whatever|everything's ok|i'm easy, anything) (but|except|other than|apart from|bar|that's not|as long as it's not) <topic>
    2* (do i look like i want|why would i want|who even likes|as if i'd pick|you couldn't pay me to (have|try|pick)|i'd rather die than (have|pick)|over my dead body,|i'd rather have nothing than) <topic>
    2* (stop|quit|please stop) (showing me|suggesting|offering|pushing|recommending) <topic>
    (i don't think|i doubt|i can't imagine|i wouldn't say) (i want|i'd like|i'd enjoy|we need|i'm into) <topic>
    (i don't think|i doubt) <topic> (is a good idea|would work|is for me|is right)
    (i'd love|i'd like|it would be great|i'm hoping|i want) to (avoid|stay away from|skip|get away from|never see) <topic>
    <topic> is (my least favourite|far from ideal|hardly what i want|anything but good|the opposite of what i want)
    (something|anything) non-{v}|non {v} [only|please]
  "yes": |
    4* (ya|yea|yah|ye|yass|yess|yesss|yup yup|aye|y|yh|yeh|yessir|mm-hmm|uh-huh|totally|totes|def|for real|bet|hell yeah|heck yes|oh yes|damn right|100%|bingo|roger that|obviously|duh|okey dokey|kk|sure thing|+1|true)
    3* <emoji_like>
    (that is correct|quite so|i confirm|confirmed|by all means|very much so|you are right|you understood correctly|yes indeed|nailed it|that's the idea)
  "no": |
    4* (naw|nuh-uh|nop|noo|nooo|n|nay|negative|nah mate|no way|hell no|not at all|afraid not|i don't think so|um, no|incorrect|false|-1|yeah no|absolutely not|certainly not|of course not|definitely not)
    3* (👎|👎|❌|🙅|🚫)
    (that is incorrect|i'm afraid that's mistaken|you got it wrong|that isn't right|not what i said|no it isn't|no i don't|no i didn't)
  agree: (no doubt|no question|can't argue with that|no objections|you're not wrong|couldn't agree more|nah yeah|no complaints|i wouldn't say no|not bad, go ahead|no problem, do that)
  take_up: |
    4* <yes>
    2* (bet|say less|i'm down|i'm in|let's go|love it|ooh yes|sweet, do it|deal|done|that slaps|why not|can't say no to that|don't mind if i do|perfect)[ <emoji_like>]
  reject: |
    2* <emoji_dislike>
    2* (ew|eww|yuck|gross|ugh no|hard pass|hell no|god no|no way|not a chance|hate it|not feeling it|over my dead body)[ <emoji_dislike>]
  any: |
    3* (idc|idm|dc|whatevs|whatev|w/e|meh, whatever|don't mind|dont care|no pref|anything goes|any's fine|i'm good with any|not fussed tbh|all good with me|any will do|who cares|doesn't bother me|n/a)
    2* (i have no preference in that regard|it is of no consequence|i am indifferent|any would be acceptable|i'm happy with whichever|i like them all|they're all fine|there's nothing i wouldn't take)
  opener: |
    3* (yo|ok so|so yeah|like|um so|alright so|ooh|hey|right so|well um|ngl|fyi|btw|lol|haha|okay um|oh right|sorry)[,]
    (if it's not too much trouble|if i may|for what it's worth|at the end of the day|not gonna lie|just so you know|i don't know but|not to be difficult but|no offence but|don't hate me but|believe it or not),
  closer: |
    2* (🙂|😊|🙏|😅|😂|:P|:D|xx|✨|🙃|👀)
    2* (tbh|ngl|imo|tho|mate|bro|man|dude|pls|thx|ty|i reckon|you know|for real|, yeah?|, no rush|, no worries if not|, if it's no trouble|, nothing else to add|, that's all|, why not)
  aside: 8* <life_story>
  chat: 14* <off_topic>
  stall: 8* <undecided>
  join: |
    {a}( /|. also|, also|, plus|. plus|. oh also| &|. then|. one more thing,|. btw) {b}

words:
  # A human sentence with one of these words may have a dislike or a don't-care that its labels omit.
  second_wish: not, t, dont, any, anywhere, preference, matter, care, except, than
  # A human sentence of only these words and a value can carry a value of any slot.
  neutral: |
    i, d, m, ll, s, t, ve, re, we, me, us, my, you, it, that, this, there, one, ones, a, an, the, some, any, something, anything
    is, are, am, be, was, do, does, would, will, can, could, should, may, might, have, has, got, get, to, for, of, with, about, if, so, then
    like, love, want, need, prefer, preferably, preferred, preference, looking, look, find, search, searching, show, try, go, going, make, take, give, see, check
    let, lets, how, what, please, thanks, thank, help, hi, hello, hey, ok, okay, well, oh, hmm, um, actually, instead, maybe, perhaps, probably, really, just
    think, thinking, guess, suppose, hoping, hope, interested, feel, feeling, mood, fan, favorite, enjoy, rather, definitely, possible, ideally, specifically
    good, great, fine, nice, best, perfect, sounds, sound, work, works, suggest, recommend, kind, type, sort, stick, change, mind, changed, second, thought, sorry, and, but, now
