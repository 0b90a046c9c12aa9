# Likes, dislikes and revisions.
#   <thing> is something that has the value ("a thai place"), <topic> is the value in general ("thai food"),
#   and <trait> is what follows "it is" ("in the north").
language: en
rules:
  item: one|option
  items: ones|options
  something: something|anything
  use: get|have|try|go for
  thing: |
    3* {v}
    2* something {v}
    a {v} <item>
    {v} <items>
    <named>
    <something> with <named>
  topic: |
    6* {v}
    {v} (<items>|stuff)
    2* <named>
  trait: |
    3* {v}
    with <named>
  named: |
    3* [the|a] {v} <slot>
    2* <slot> {v}
    {v} (as|for) [the] <slot>
  before: "{v}"
  after: with [a|the] {v} <slot>|with <slot> {v}|where the <slot> is {v}
  noun_phrase: |
    4* a {before} {head:one} {after}
    4* {before} {head:many} {after}
    2* some {before} {head:many} {after}
    a (new|nice|good|decent) {before} {head:one} {after}
  headless_phrase: |
    7* a {before} <item> {after}
    a (nice|good|decent) {before} <item> {after}
    2* [some|any] {before} <items> {after}
    2* something {before} {after}

  either: <thing>|<topic>
  we: i|i|i|i|we
  really: (||||really|just|definitely|kind of|honestly)
  someone: |
    my (friend|partner|flatmate|roommate|colleague|boss|cousin|date|guest|other half|best friend)
    one of (us|my friends|the group)|everyone [here]|the family|the person i'm with
  i_want: |
    6* <we> <really> (want|need)
    5* (i'd|i would|we'd) <really> (like|like|love|prefer)
    6* (i'm|i am|we're|we are) (looking for|looking for|after|searching for|hoping for|interested in|trying to find|in need of)
    3* (looking for|need|want|searching for|after|hoping for|would like|would love|prefer)
    2* (i'm|we're) (in the mood for|up for|keen on|thinking [of|about]|leaning towards|set on|on the hunt for|feeling|open to)
    2* <we> (fancy|feel like|prefer|could do with|could go for|could use|was hoping for|was thinking [of]|require)
    3* (i want to|i'd like to|i wanna|i need to|we'd like to|i'm hoping to|i'd love to|i plan to|gotta) (<use>|<use>|find)
    4* [please|just] (find|find me|show me|show|get me|give me|gimme|recommend|suggest|look for|search for|pull up|bring up)
    [please] help me (find|pick|choose|get|look for|track down)
    2* (let's|i'll|we'll|i think i'll|let me) (<use>|go with|take|see|look at|do)
    <someone> (wants|would like|is after|fancies|asked for|is keen on|insists on|has been asking for)
  is_there: |
    4* (can|could|would|will) you [please] (find|find me|show me|recommend|suggest|get me|look for|look up|help me find|point me to)
    4* (do you have|have you got|got|do you know of|is there|do you do|you got|do you happen to have|any chance of)
    2* (can|could|may) (i|we) (get|have|see|<use>)
    where (can|could|do) i (find|get)
    (i wonder|i was wondering|just wondering|any idea) if (you have|there's|you could find)
  good: |
    4* (is|would be|will be|sounds|seems|'d be) (good|great|fine|nice|perfect|ok|okay|lovely|ideal|best|alright|awesome|brilliant)
    2* (works|would work|will do|would do|suits me|would suit us|does it|should do the trick|appeals) [for me]
    (is|would be) (my first choice|my pick|my preference|what i'm after|what i need|the way to go|a must|just the thing)
    is (my favourite|my thing|right up my street|always a winner|more my style|exactly what i want|the plan|preferred)
    (is|sounds) (not bad|not a bad idea|no problem|fine by me)|never (fails|disappoints|gets old)|wouldn't (hurt|be bad)
  i_love: |
    4* <we> <really> (like|love|enjoy|adore|prefer|dig)
    2* i'm (a [big|huge] fan of|[really] into|fond of|partial to|crazy about|mad about|obsessed with|big on|all for|a sucker for)
    i('m| am|'d be) (happy|fine|ok|good|cool) with
    <someone> (loves|likes|adores|is into|is a fan of|is crazy about|swears by)
    i've (always (liked|loved|wanted)|been (wanting|craving|dreaming of|meaning to try)|got (a soft spot for|my heart set on))
    2* i (don't mind|wouldn't mind|wouldn't say no to|can't resist|can't get enough of|have nothing against|never get tired of|can't say no to)
    (nothing beats|you can't beat|can't go wrong with|there's nothing like|who doesn't love|my favourite is|my go-to is|my vote is for)
  brief_like: |
    6* <topic> (is fine|is good|is ok|works|is great|sounds good|would be nice|yes|i like|i love|is fine by me|please|i'm up for)
    5* (i like|i love|love|i want|want|i'd like|we like|fancy|happy with|up for|yes to|ok with) <topic>
    <someone> (loves|likes|wants|is into) <topic>
  want: |
    22* <i_want> <thing>
    8* <is_there> <thing>?
    7* <either> <good>
    6* <i_love> <topic>
    3* <either>[,] (please|please|if possible|if you can|ideally|preferably|for me|if you have it|for sure|all the way)
    3* (it|that) (should|must|has to|needs to|ought to|had better) be <trait>
    2* (preferably|ideally|maybe|probably|definitely|hopefully|perhaps) (<trait>|<thing>)
    (i want it|i'd like it|i need it|i'd prefer it) [to be] <trait>
    (make sure|it'd be (great|nice) if|it's important that|all that matters is that|the main thing is that|i hope) it's <trait>
    (any|any sort of|any kind of|pretty much any) <topic> (is fine|will do|works|would be great)
    (can i|do you think i could|is it possible to|would it be possible to|any way to) (get|find|have) <thing>?
    (today|this time|right now|for a change|for once|these days|lately)[,] (<i_want> <thing>|<i_love> <topic>)
    (if there's|if you have|if you can find|should you have) <thing>[,] (that'd be great|i'll take it|i'm in|show me|i'd be happy)
    (it's got to be|has to be|must be|should be|needs to be|gotta be) <trait>
    <topic>(?|!|,) (yes please|love it|count me in|absolutely|always|now we're talking|i'm in)
    (any|whatever) <item> (is fine|will do|works)[,] (as long as|so long as|provided|if) it's <trait>
    i (don't (care|mind) (which|what)|'m not fussy)[,] (as long as it's <trait>|just <thing>)
    <either>[,] (that's|is) (what i want|what i'm looking for|the idea|the one|what we need)
    (what i [really] (want|need|'m after) is|all i (want|need) is|the plan is|my preference is|top of my list is) <thing>
    (i haven't had|it's been ages since i had|i've never tried) <topic>[,] (so let's do that|and i'd like to|so i want some|and i miss it)
    (i've heard good things about|people keep recommending|i keep thinking about) <topic>[,] (so that please|let's try it|so find me that)
    what (have you got|do you have|is there|can you offer|would you recommend) (in the way of <topic>|that's <trait>|for <topic>)?
    2* <i_want> <thing>[,] <why_like>
    <why_like>[,] so <i_want> <thing>
    6* <brief_like>
    2* (is there|do you have|got) <thing> or not?|(isn't there|don't you have|aren't there|couldn't you find) <thing>?
    2* any <topic> [around|nearby|at all|then]?
  why_like: |
    [because|since] (it's been a while|it's a special occasion|i've heard good things|that's what i'm used to|it never lets me down)
    [because|since] (i can't think of anything better|i don't do it often|i never get the chance|it's my favourite|i promised)
  like: |
    14* <want>
    4* <slot_like>
    2* <value_like>
  like_plainly: |
    3* (i like|i love|i enjoy|i'm a fan of|i'm into|i'm interested in|i'm fond of) <topic>
    2* <topic> (is|would be|sounds) (good|nice|fine|great|ok)
    2* (i want|i'd like|i'm looking for|show me) <thing>
  like_both: |
    4* [<i_want>] either <topic> or {other}
    3* <topic> (and|or) {other} (are both (fine|good|ok|great)|both work|would both do|are my favourites|, either (is fine|works|one))
    2* (<i_love>|i like) both <topic> and {other}
    2* <i_want> <topic>[,] (or failing that|or else|or possibly|or even|otherwise|and maybe also) {other}
    (i'm torn between|i can't decide between|it's between) <topic> and {other}[, show me both|, either works]
    (i don't (mind|care)|it doesn't matter) (if|whether) it's <topic> or {other}[, one of those]
    <topic> <good>[,] and (so is {other}|{other} too|{other} as well)
  like_all: |
    5* <topic> (are all fine|all work|all good|all ok|are fine|would all do|, any of those|, all fine by me|, whichever of those)
    3* (<i_love>|i want|looking for) <topic>
  slot_like: |
    3* <want>
    <like_by_slot>
  like_by_slot: |
    (for|as for|regarding|in terms of) [the] <slot>[,] (<i_want> {v}|{v} [please]|{v} <good>)
    [the] <slot> (should be|has to be|must be|needs to be|can be|would be) {v}
    <slot>(:| -| wise,|-wise) {v}
    my (preferred|favourite|ideal) <slot> is {v}
  value_like: <want>
  propose: |
    8* (how|what) about <either>?
    (maybe|perhaps) <either>?
    (can|could|shall) we (try|do|look at) <either>?
    (anything|something|what's there that's) <trait>?
    (why not|what do you say to|any luck with) <either>?
  short: |
    6* <topic>
    2* <thing>
    2* <trait>
    3* <either>[,] (please|i think|i guess|probably|maybe|ideally|thanks|i suppose|of course|obviously|if possible)
    2* (probably|maybe|just|let's say|say|i'd say|definitely|preferably|oh,|make it|go with|i guess) <either>

  too: too|too|as well|as well|also
  add: |
    6* <either> <good> <too>
    4* <either> (is|would be) also (fine|good|ok|an option|nice|possible|acceptable|welcome|worth a look)
    2* <either> (also works|would also (do|work)|could also work|can go on the list|is another option|is equally good)
    4* (i'd|i would|i'll|we'd) also (like|consider|take|accept|be happy with|be open to|try|look at|go for) <either>
    3* (i also (like|love|want|enjoy|fancy|need)|i'm also (open to|interested in|into|fine with|up for|looking for)) <either>
    4* (<i_want> <thing>|<i_love> <topic>) <too>
    4* [please|you can|let's|also] (add|include|throw in|count in|allow|add in) <topic> [<too>|to the list|to that|to the mix|to the search]
    4* <add_briefly>
    3* ((how|what) about <either>|<is_there> <thing>) <too>?
    2* (it|that) (could|can|may) (also be <trait>|be <trait> <too>)
    (besides that|on top of that|in addition|as well as that|apart from that|while you're at it|along with that)[,] <want>
    (keep that|keep those|that's still fine|keep what i said|don't drop that)[,] (and|but|but also) (add|include|check|look at) <topic>
    (widen|broaden|extend|expand|open up) (it|the search|things) to [include] <topic>
    (can|could) you (also (check|show me|look for|try)|add|include) <either>?
    i (don't|wouldn't) mind <topic> either|<topic> (wouldn't be bad|isn't bad) either
    (not only that but|not just that,|don't forget|don't leave out) <topic> [<too>]
    3* <topic> (too|as well)|also <topic>
    4* <value_add>
  value_add: <topic> (is fine|is ok|works) (too|as well)
  add_all: |
    5* <topic> (are fine|work|are ok|would do|are good) (too|as well)
    3* (also|add|plus|and also|i also like) <topic>
    2* <topic> (too|as well|also work|are also fine)
  add_briefly: (or|or maybe|or else|or even|or possibly|and|and also|plus|also|and maybe) <either>

  rethink: |
    3* actually[,]
    2* (on second thought|on second thoughts|come to think of it|thinking about it|on reflection)[,]
    2* (i've changed my mind|i changed my mind|change of plan|change of plans|new plan|new idea)(,|.|:)
    2* (scratch that|forget that|never mind that|cancel that|forget what i said|ignore that|scrap that|strike that)(,|.)
    (wait|no wait|hold on|sorry|oops|you know what|my mistake)[,] actually
  instead: |
    6* (<i_want> <thing>|<either>) instead
    4* [let's|just|please|better] make (it|that) (<trait>|<either>) [instead]
    4* [let's|please] (switch|change|swap|move|shift) [it|that|over] to <either> [instead]
    2* (i'd|we'd|i would) [much] rather (have|<use>|go with) <either> [instead]
    2* (how about|what about|can we do|could you try|do you have|can i get) <either> instead?
    (can|could) (you|we|i) (change|switch) [it|that] to <either>?
    <either> (would be|is|sounds) [much] better [instead|actually]
    (replace|swap) (that|it) (with|for) <either>
    instead[ of that][,] <i_want> <thing>
    (i meant|i meant to say|that should be|it should have been|correction:) <either>
  replace: |
    10* <instead>
    4* <rethink> <instead>
    5* <rethink> (<i_want> <thing>|<either>|<either> <good>|let's (do|go with|try) <either>)
    (change|switch|set|update) the <slot> to <topic>
    3* <replace_named>
    3* <value_instead>
  value_instead: <instead>
  replace_named: (change|switch|swap|set|update) [the] <slot> to {v} [instead]|make the <slot> {v} [instead]|(different|change of|new) <slot>(,|:) {v}
  only: |
    3* (only|just|strictly|nothing but) <topic> [please|then|now]
    2* <topic> only
    2* (let's|i'll|just) (stick to|stick with|narrow it down to|limit it to|settle on|keep it to) [just] <topic>
    i only (want|need|like|care about) <topic> [now]
    <topic> (and nothing else|, nothing else|is the only one i want)
  retry: |
    5* (<either>|<trait>)[,] then
    4* (then|ok then|in that case|fine|alright then|well then|oh well|too bad|if not|failing that|shame)[,] (<propose>|<i_want> <thing>)
    3* [then|ok] (try|let's try|let's do|let's go with|go for|i'll take|i'll settle for|check) <either> [then]
    2* <is_there> <thing>[,] then?
    (i guess|i suppose) <either> (will have to do|it is|will do then)
  swap: |
    5* (<i_want> <thing>|<either>|make it <either>|let's do <either>) (instead of|in place of) {other}
    3* instead of {other}[,] (<i_want> <thing>|<propose>|<either>|try <either>)
    3* (change|switch|swap) [from] {other} to <topic>
    (forget|forget about|never mind|scratch|drop|remove) {other}[,] (make it <either>|let's do <either> instead|<either> instead)
    2* (replace|swap|swap out|trade) {other} (with|for) <topic>
    i (said|asked for) {other}[,] but (i meant|make it|now i want) <either>
    4* <topic> (instead of|rather than) {other}
  relent: |
    4* [<rethink>] <topic> (is|would be) (fine|ok|okay|alright|good|acceptable) after all
    3* (actually|ok|fine|you know what|to be fair)[,] (<topic> <good>|<i_love> <topic>|i do (want|like) <topic>)
    2* (i take back what i said about|i was wrong about|i was too harsh on|i've come round to) <topic>(,|.) (it's fine|i'd like it|include it)
    2* (put|bring|add) <topic> back [in|on the list]
    (i'll|let's) give <topic> (a go|a chance|a try|another chance) [after all]
    i know i said no [earlier|before][,] but <topic> <good>
    i (don't|no longer) (mind|object to) <topic> [after all|now]
  restate: |
    3* (like i said|as i said|as i mentioned|again|to repeat|just to be clear|remember)[,] (<either>|<i_want> <thing>)
    2* i (still want|'m still after|did say|already said|told you) <either>
    (still|keep it|it still has to be) <trait>

  i_hate: |
    6* <we> <really> (don't|do not) (like|want|want|fancy|enjoy|feel like|care for|need|do)
    4* <we> <really> (hate|dislike|can't stand|detest|loathe|can't bear|despise|can't handle|can't do|can't face)
    4* (i'm|we're|i am) not (a fan of|a big fan of|into|keen on|interested in|in the mood for|fond of|up for|big on|looking for|after|crazy about|feeling)
    2* (not|never been|not really|not too|not so) (a fan of|into|keen on|interested in|fond of|big on)
    3* (i'm|we're|i am|getting) [so|a bit|really|pretty] (sick of|tired of|fed up with|bored of|bored with|done with|over|sick and tired of|through with)
    2* (i've|we've) (had enough of|had too much|gone off|never liked|never enjoyed|had it with|had bad luck with|no interest in|no use for)
    3* <someone> (hates|can't stand|doesn't like|won't go for|doesn't want|dislikes|refuses|isn't keen on|is sick of|won't touch|doesn't do)
    3* (i'd|i would|we'd) (rather not (have|<use>|do)|prefer not to <use>|like to avoid|rather avoid|rather skip|never (pick|choose|<use>)|hate)
    2* i (don't want to|won't|refuse to|never|don't ever|can't|don't wanna) <use>
    i (want to|need to|try to|have to|tend to) (avoid|stay away from|steer clear of|keep away from|skip)
    i (could do without|can live without|'ll pass on|draw the line at|'m allergic to|'m put off by|want nothing to do with|'m against|object to)
    i don't think i (want|like|'d enjoy|could face)|i (wouldn't|don't) (want|go for) any
  leave_out: |
    6* [please] (no|no|no more|not|definitely not|absolutely no|just no|just not|preferably not|certainly not)
    5* [please|just|let's|you can] (avoid|skip|exclude|rule out|leave out|cut out|filter out|steer clear of|stay away from|hide|ban|block)
    3* [please] (don't|do not|never) (show me|give me|suggest|recommend|include|bother with|offer me|bring up|send me) [any]
    4* (anything|everything|whatever|any <item>|all|something) (but|except|except for|other than|apart from|besides)
    (spare me|enough with|enough|none of that|forget about showing me|no thanks to|a hard no to|without|minus|pass on)
  bad: |
    4* (is|are) (out|a no|a no-go|off the table|out of the question|not an option|a dealbreaker|a hard pass|ruled out|off limits)
    4* (isn't|is not|is just not|aren't) (for me|my thing|my style|my cup of tea|what i want|what i'm after|going to work|any good|ok|my scene)
    3* (won't|doesn't|wouldn't|does not) (work|do|suit me|appeal|cut it|interest me|do it for me|do anything for me)
    3* (is|sounds|would be|seems) (awful|terrible|horrible|boring|dreadful|a bad idea|the worst|overrated|too much|wrong|bad|no good|dull)
    (puts me off|bores me|gets on my nerves|leaves me cold|drives me mad|makes me cringe|can go|has to go|sucks|is the last thing i want)
    (should|can|must) be (left out|excluded|avoided|ruled out|skipped)
    3* <worn>
    2* (i hate|i can't stand|i don't like|i don't want|not so much|no thanks|is out|i'm not keen on|i'd skip)
  worn: (i'm sick of|i'm tired of|i've had enough of|i've had too often|i've overdone|is getting old|i've had to death|is wearing thin)
  why_not: |
    [because|since] (i had a bad experience|i've had too much of it|it never works out|i did that last time|i regretted it last time)
    [because|since] (it's just not me|long story|don't ask|i've had enough|it gets old|it was a letdown last time)
  brief_dislike: |
    6* <topic> (<bad>|<bad>|not so much|is out|no thanks)
    6* (no|no|not|i hate|hate|can't stand|i don't like|don't want|don't like|sick of|skip|not into|no more|not keen on) <topic>
    <someone> (hates|can't stand|won't touch|doesn't like) <topic>
  refuse: |
    20* <i_hate> <topic>
    16* <leave_out> <topic>
    10* <topic> <bad>
    4* (nothing|not|nothing that's|not anything|just nothing|not one that's) <trait> [please]
    2* (i don't want|don't give me|i'd rather not have|please avoid) anything <trait>
    2* (it|that) (shouldn't|can't|mustn't|must not|had better not|should not) be <trait>
    3* (as long as|so long as|provided|just make sure|make sure|i don't mind as long as|anything is fine as long as) (it's not|it isn't) <trait>
    (something|one|a <item>) (that's not|that isn't|which is not) <trait>
    (anything|whatever|any <item>) (is fine|works|will do|goes)[,] (except|but not|just not|apart from|other than) <topic>
    3* <topic>(?|,|...) (no|no thanks|no way|nope|not for me|never again|not a chance|ugh, no|i'll pass|hate it|not today|absolutely not|rather not)
    2* (leave|keep) <topic> (off the list|out|out of it)
    (can|could) (you|we) (avoid|skip|leave out|exclude|not do|rule out|stay away from) <topic>?
    (<is_there>|<i_want>) (something|anything) (other than <topic>|that isn't <trait>|that's not <trait>|besides <topic>)
    (the last thing i want is|the one thing i don't want is|what i can't stand is|the only thing i won't have is|my only no is) <topic>
    (i had|we did|i tried|i got) <topic> (yesterday|last time|last week|recently|once)(,| and| so) (not again|not that|never again|i hated it|skip that)
    (i'd be happier|i'd prefer it|it'd be better) (without <topic>|if it wasn't <trait>)
    (whatever you do|for the love of god|one thing|one condition|just one rule)(,|:) (no|not|don't give me|avoid) <topic>
    (ugh|yuck|eww|meh|god|oh no)[,] (not <topic>|not <topic> again|<topic>, no)
    <topic> (and i don't get along|has never been my thing|is not something i (enjoy|want|like)|i can do without|i don't (like|want)|i can't stand)
    (i can't say i (like|enjoy|care for)|i'm hardly a fan of|i doubt i'd (like|enjoy)|i have zero interest in|i'm not sold on|i'm wary of) <topic>
    if it's <trait>[,] (forget it|i'm not interested|don't bother|count me out|skip it|i don't want it)
    (i used to (like|love)|everyone (loves|recommends)|i know people like) <topic>[,] but (not any more|not me|i don't|i can't stand it)
    3* (<i_hate>|<leave_out>) <topic>[,] <why_not>
    <why_not>[,] so <leave_out> <topic>
    8* <brief_dislike>
    2* (i've|we've) (overdosed on|had way too much|had my fill of|been living on|already had|just had) <topic>[, something else|, time for a change]
    (swap|trade|change) <topic> for (something else|anything else|something different)
  dislike: |
    15* <refuse>
    4* <slot_dislike>
    <value_dislike>
  dislike_too: |
    4* (no|not|<i_hate>) <topic> either
    3* (also|and also|plus|oh and|on top of that)[,] (no <topic>|<i_hate> <topic>|<leave_out> <topic>|nothing <trait>)
    3* (<topic> <bad>|<i_hate> <topic>|(avoid|skip|exclude|rule out|leave out) <topic>) (too|as well)
    2* (i also (hate|dislike|don't want|don't like|can't stand|want to avoid)|i'm also (not into|sick of|not keen on)) <topic>
    <topic> is also (out|a no|not for me|off the table)|nor <topic>|add <topic> to (the no list|the things i don't want|what to avoid)
  dislike_both: |
    3* [i want|i like] neither <topic> nor {other}
    3* (no|not) <topic>[,] [and] (no|not) {other} [either]
    2* <i_hate> <topic>[,] (nor|or for that matter|let alone|and the same goes for|and even less) {other}
    2* [both] <topic> and {other} are [both] (out|off the table|no good|not for me|awful)
    neither <topic> nor {other} (works|appeals|is for me|will do)
  dislike_all: |
    5* <topic> (are all out|are out|are no good|don't work|, none of those|, all no|, not for me|, i hate them all|, skip those)
    4* (no|<i_hate>|skip|avoid|none of) <topic>
  slot_dislike: |
    3* <refuse>
    <dislike_by_slot>
  dislike_by_slot: |
    2* any <slot> (but|except|other than|apart from|that isn't) {v}
    [the] <slot> (shouldn't|can't|must not) be {v}
    (for|as for) [the] <slot>[,] (not|no|anything but) {v}
  value_dislike: <refuse>
  retract: |
    5* <rethink> <refuse>
    2* i (don't want|don't fancy|'m not interested in|don't like) <topic> (any more|anymore|after all|now)
    i (no longer want|'ve gone off|'ve decided against|'ve changed my mind and don't want) <topic>
    i know i (said|asked for) <topic>[,] but (i don't want it|rule it out|not any more|i've gone off it|please avoid it)
    [<rethink>] (drop|remove|ditch|get rid of|scrap|take out|forget) <topic>(, i don't want it|, not for me|, i've gone off it)
  restate_dislike: (like i said|as i said|again|remember|i told you|don't forget)[,] <refuse>|still (no|not) <topic>
  but_not: |
    6* [,] (but|just|though|only|and) (not|nothing) <trait>
    3* [,] (but|and|with) no <topic>
    2* (that's not|that isn't|which isn't) <trait>
    2* , not <trait> [though]
    2* [,] (as long as|provided|so long as) (it's not|it isn't) <trait>
    [,] (except|excluding|without|avoiding|other than) <topic>
  as_long_as: |
    3* [,] (as long as|so long as|provided|if|just make sure) it's <trait>
    , (i just want|just|i only need|just find me) <thing>
    [,] but it (has to|must|should) be <trait>
  contrast: |
    8* (<either>|<i_want> <thing>|<either> please)[,] (not|but not|and not|just not|definitely not|never) {other}
    5* (not|no|no more) {other}(,|, but|, just| -|.) (<either>|<i_want> <thing>)
    3* <topic> <good>(,|, but| but| whereas| while) {other} (<bad>|isn't|is not|not so much|doesn't|no)
    3* {other} <bad>(,|, but|.|, so) (<topic> <good>|<i_want> <thing>|<either> please)
    3* <i_love> <topic>[,] (but|and|though) (<i_hate>|not|hate|can't stand|no) {other}
    3* <i_hate> {other}(,|, but|.| but) (<i_love> <topic>|<i_want> <thing>|<topic> <good>)
    yes to <topic>[,] [and|but] no to {other}|no to {other}[,] [and|but] yes to <topic>
    <topic> yes[,] {other} no|{other} no[,] <topic> yes|<topic> in[,] {other} out
    (it's|it should be) <trait>[,] not {other}
    5* <someone> (loves|likes|wants|is into|adores|fancies) <topic>[,] (but|and|but she|but he) (can't stand|hates|won't touch|doesn't like|can't bear) {other}
    3* <someone> (can't stand|hates|won't touch|doesn't like) {other}[,] (but|but she|but he|though she|though he) (loves|likes|is into|would enjoy) <topic>
  contrast_replace: |
    4* {other} <bad>(,|.|, so| -) <instead>
    4* (<i_hate>|no|no more|not|skip|avoid) {other}(,|.|, so| -) <instead>
    2* <instead>(,|.) (not {other}|no more {other}|{other} <bad>|<i_hate> {other})
    <rethink> (not|no) {other}[,] <either> [instead]

  no_matter: |
    3* (doesn't|does not|doesn't really|don't) matter [to me|much|at all]
    2* (isn't|is not) (important|an issue|a concern|a problem|a factor|a big deal|a priority|something i care about)
    2* (is|can be) (irrelevant|flexible|open|up to you|whatever|anything|all the same to me|unimportant|your call|no issue)
    makes no (difference|odds) [to me]
  any_by_name: |
    6* [i|we] (don't|do not|don't really) (care|mind) (about the|about|what|which|the) <slot>
    6* [the] <slot> <no_matter>
    ([the] <slot> doesn't matter|i don't care about the <slot>) either|any <slot> is (fine too|also fine)
    6* (any|whatever|whichever|every) <slot> [is fine|is ok|will do|works|is good|you like|at all|goes|suits me]
    3* [i have|i've got] no [particular|strong|real] (preference|opinion|requirement|feelings) (on|for|about|regarding|as to) [the] <slot>
    3* [i'm|we're] (not fussy|not picky|not bothered|not fussed|easy|flexible|indifferent|not worried|relaxed|not particular) (about|on) [the] <slot>
    2* (i'm open to|i'm fine with|i'll take|happy with|it can be|i'm ok with|show me) any <slot>
    2* (regardless of|no matter|never mind|don't worry about|no limit on|no restrictions on|couldn't care less about) [the] <slot>
    (it doesn't matter|i don't care|doesn't matter) (what|which) <slot> [it is]
    (as for|for) [the] <slot>[,] <any>|<slot>(?|:| wise,) <any>
    (you (pick|choose|decide)|surprise me with|i'll let you pick) the <slot>|i'll leave the <slot> [up] to you
    3* <widen>
  in_any: |
    3* [,] (in|of|with|at) any <slot>
    3* , any <slot> [is fine|will do]
    2* [,] (regardless of|whatever the|no matter the|never mind the) <slot>
    2* , <slot_any>
  widen: |
    3* (widen|broaden|open up|expand|extend) (it|the search|things) to (any|every|whatever) <slot>
    2* (search|look at|try|check|include|show me) (any|every) <slot>
    (don't|no need to) (limit|restrict|filter|narrow) (it|the search) by <slot>|(open up|loosen|relax) the <slot>[, anything goes]
  dont_care: <any_by_name>|<slot_any>
  slot_any: <any_by_name>
  drop: |
    4* <rethink> <dont_care>
    2* <dont_care> (after all|then|now)
    2* (forget|forget about|drop|ignore|remove|scrap|lift) <slot_setting>(, anything is fine|, any will do|, i don't care|, whatever works)
    i (no longer care|don't care any more) about [the] <slot>|[the] <slot> (no longer matters|doesn't matter anymore)
    4* <widen>

later:
  rethink: actually[,]|(come to think of it|on reflection|thinking about it)[,]
  add_briefly: <either> (would do|is fine|works) <too>
  short: <want>
