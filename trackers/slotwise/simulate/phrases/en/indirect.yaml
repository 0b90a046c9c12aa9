# Wishes that word-level polarity gets wrong: comparisons, double negation, "too", third parties and keyword lists.
language: en
rules:
  short_topic: "{v}|<topic>"
  compare: |
    6* (i|i'd|we|i would|i much|i really|i'd much|i generally) prefer <topic> (to|over) {other}
    5* [i'd take|i'll take|i'd pick|give me|i'd choose|definitely|always|i'll go with] <topic> over {other} [any day|every time|please|for sure]
    8* (<topic>|{v}|{v})[,] not {other}
    3* not {other}[,] [but] (<topic>|{v})
    4* (i'd|we'd|i would) [much] (rather|sooner) (have|<use>|go with) <topic> than {other}
    3* (i|we) (like|love|enjoy) <topic> [much|way|a lot|far] (more|better) than {other}
    3* <topic> (beats|is [much|way|far] (better|nicer) than|wins over|is preferable to|appeals more than|trumps|is more my thing than) {other}
    2* {other} (is [much|way] worse than|isn't as (good|nice) as|is not a patch on|can't compete with|loses to|doesn't come close to) <topic>
    2* (between|out of|given|if it's) ({v} (and|or) {other}|{other} (and|or) {v})[,] (i'd pick|definitely|i'll take|i prefer|it's got to be|) {v}
    2* (less {other}[,] more <topic>|more <topic>[,] less {other})
    (i said|i asked for|i wanted|it was meant to be) <topic>[,] not {other}
    <topic> (as opposed to|and not|but never|ahead of) {other}
    (compared (to|with)|next to|unlike) {other}[,] (<topic> <good>|i prefer <topic>)
    {v} ＞ {other}
    (it's not|i don't want) {other} [that] (i want|i'm after|)[,] (it's|but|i want) <topic>
    why {other}? (i want|i said|i prefer) <topic>
    (<topic> or {other}|{other} or <topic>)? {v}(, obviously|, no contest|, easily| for sure)
  exclusive: |
    6* [i want|i'll have|show me|we want|give me|i'll take] nothing (but|other than|except|except for|besides|apart from) <topic> [please|will do]
    5* (i don't want|don't show me|i won't (have|take|accept|consider)|don't (suggest|give me|bother with)|i'm not interested in|i can't (do|have)) anything (but|other than|except|apart from|besides) <topic>
    3* (i don't want|don't show me|no|skip|exclude|rule out|forget) (anything|everything) (that isn't|that's not|which is not|unless it's) <trait>
    3* if it('s not| isn't) <trait>[,] (i don't want it|forget it|i'm not interested|don't bother|no thanks|count me out)
    3* (<topic> or nothing|it's <topic> or nothing|<topic> and only that|exclusively <topic>|only <topic> will do)
    2* (don't bother|i'm not interested|no point|don't show me anything|i'm not going) unless it's <trait>
    2* (nothing|no other <slot>) (will do|works|is good enough|interests me) (but|except|other than|apart from) <topic>
    (i hate|i dislike|i can't stand) (everything|anything) (but|except|other than|apart from) <topic>
    it (can't|mustn't|shouldn't|cannot) be anything (but|other than|except) <trait>
    (no|not any) <slot> (but|except|other than) {v}
  double_negation: |
    4* (i|we) (don't|do not|certainly don't) (dislike|hate|object to|have a problem with|have anything against) <topic>[, so go ahead| at all, let's do it|, so that please|, quite the opposite]
    4* (i'm|we're) not (against|opposed to|averse to|going to say no to|one to refuse|one to turn down) <topic>
    4* (i|we) (can't|couldn't|cannot) (do without|live without|go without|say no to|refuse|pass up|stop thinking about|wait for|wait to try) <topic>
    3* (i|we) (wouldn't|would never|won't|never) (say no to|turn down|object to|refuse|complain about|pass on) <topic>
    3* <topic> (isn't|is not|wouldn't be|doesn't sound|is never) (bad|half bad|a bad (idea|shout|choice|call)|a problem|the worst idea|unwelcome|a mistake) [at all|actually]
    2* (why not|no reason not to (try|have|go for)|i don't see why not,|how could i not want|who could say no to|what's not to like about) <topic>
    2* (don't|do not|never) (forget|leave out|skip|exclude|rule out|miss out) <topic>
    (there's nothing|nothing is) (wrong with|better than|i'd like more than|i love more than) <topic>
    i (never said i (didn't like|don't want)|can't not have|can't deny i love|couldn't be happier with) <topic>
    (no,|no no,|nope,|not at all,|no problem,) (<topic> <good>|<i_want> <thing>)
    (i'd kill for|i'm dying for|i badly need|i'm desperate for|i hate to admit it but i love|i'm terribly fond of|i miss) <topic>
  too_much: |
    6* (that's|that is|it's|this is|they're|these are|those are|that one's|that looks|that sounds|that seems) [a bit|way|far|much|just|a little|all] too {v} [for me|for us|for my taste|for my liking]
    4* [no,|hmm,|nah,|ugh,|sorry,] [a bit|way|far] too {v} [for me|, sorry]
    3* (nothing|not|not anything|nothing that's) (too|so|that|overly|quite so) {v} [please]
    2* (something|anything|got anything|can we go|make it|a bit) less {v}
    (it's|that's) more {v} than (i'd like|i can handle|i wanted)
    (why is (it|everything)|does it have to be) so {v}?[ no thanks]

  third_party: |
    4* my (wife|husband|partner|girlfriend|boyfriend|mum|mom|dad|sister|brother|son|daughter|friend|boss|flatmate|roommate|colleague|coworker|mother-in-law|best friend|ex|neighbour)
    (everyone|everybody|a friend of mine|some guy online|the reviewer|the internet|my whole family|someone at work|Sam|Priya|Jo|Carlos|the last assistant)
  they_like: loves|likes|wants|prefers|is into|keeps suggesting|recommended|suggested|swears by|would pick|is pushing for|voted for|always goes for|says i should (get|try)|raves about|told me to (get|try)
  they_dislike: hates|can't stand|doesn't like|dislikes|is against|warned me off|said to avoid|doesn't want|is sick of|isn't keen on|would never pick|complains about|makes fun of|said no to
  however: (, but|, but| but| but|. but|, though|, however|. still,|, whereas|;|. personally|, but personally|, but honestly|, but it's my choice and|, but this is for me and|. too bad,| but who cares,)
  like_despite: |
    7* <third_party> <they_dislike> <topic><however> (i (want|love|like|adore|'d like|still want|do want) it|that's what i want|i don't, i love it|i'm going for it|it's my favourite) [anyway]
    4* (<i_want> <thing>|<i_love> <topic>)[,] (even though|although|even if|no matter that|never mind that) <third_party> <they_dislike> it
    2* (most people|a lot of people|others|my friends|the reviews|my kids) (hate|don't like|dislike|avoid|trash) <topic><however> (i love it|i want it|not me, i'm a fan|i'd like to try it)
    3* i (used to (hate|avoid|dislike)|never used to like|didn't like|always hated) <topic><however> (now i love it|these days i'm a fan|i want it now|it's grown on me|i'd like it this time)
    (i know|i realise|sure,) <topic> (isn't popular|is not for everyone|gets a bad name|isn't the obvious choice)<however> (i want it|i like it|that's my pick)
    (i don't usually|i never normally|i rarely) (go for|pick|choose) <topic><however> (today i want it|let's try it|this time yes|i'll make an exception)
  dislike_despite: |
    7* <third_party> <they_like> <topic><however> (i (hate|can't stand|don't want|don't like|really dislike) it|i don't|not me|it's not for me|no thanks|i refuse|i'd rather not)
    4* (<i_hate> <topic>|no <topic>)[,] (even though|although|even if|no matter that) <third_party> <they_like> it
    3* i (used to (love|like|adore|enjoy)|once loved|was really into) <topic><however> (not any more|now i can't stand it|i've gone off it|never again|i'm over it)
    2* <topic> (is (great|lovely|nice|popular|fine) for (some|others|other people)|may be (popular|good|trendy)|sounds nice in theory)<however> (not for me|i don't want it|i hate it|i'll pass)
    2* (i'd love|i would like|i wish i could (have|do)|normally i'd want) <topic><however> (i can't|it's not an option|not this time|that's ruled out|not today)
  others_view: |
    5* <third_party> <they_like> <topic>
    2* <third_party> <they_dislike> <topic>
    (most people|others|my friends|the others|a lot of folks) (would (pick|say|go for)|like|prefer|choose) <topic>
  own_view: |
    6* (i want|i'd like|i prefer|i'd prefer|i'm after|i'd rather have|i need|i'm going with|i fancy) <thing>
    2* (for me it's|my pick is|my choice is|i say|i vote) <topic>|i'm more into <topic>
  view_contrast: |
    7* {a}<however> {b}
    2* {b}(, even though|, although|, even if|, never mind that) {a}
  former_view: |
    5* (last time|yesterday|last week|before|last year|the other day|previously|on monday) (i|we) (had|got|went for|chose|picked|tried|ordered|went with) <topic>
    4* (i|we) (usually|normally|always|often|tend to|used to) (get|have|go for|pick|choose|go with) <topic>
    4* (i was (going to|about to|gonna) (say|ask for|pick)|i (thought about|considered|was tempted by|nearly (picked|said))|at first i wanted|originally i was thinking) <topic>
    2* (i|we) (had|got|tried|did) <topic> (last time|yesterday|last week|recently|a while back)
    (my (last|old|previous|current) one (was|is)) <trait>
    (if (things were different|i were braver|it were last year)|in another life|on any other day)[,] i'd (pick|go for|want) <topic>
  time_contrast: |
    6* {a}(, but|, but| but|. but|,|.|, so) (now|today|this time|for a change|right now|tonight|for once|in the end) {b}
    3* {a}(, but| but|, however|. still,) {b}
    2* {a}(, but| but|,|.) {b} (this time|today|now|for a change)

  keyword_separator: "{a}(, |, |, |, | | | | |/|/| / |; | - | + |+|,| & |. |... | and | · ){b}"
  keyword_extra: (by friday|asap|today|for tomorrow|no rush|urgent|good reviews|in stock|open now|near me|for a gift|best|something nice|top rated)
  keyword_not: (no|no|not|not|without|except|avoid|never|non) {v}|{v} (no|❌|👎)|(❌|🚫) {v}
  keyword_any: any <slot>|<slot> (any|whatever|doesn't matter|n/a)|whatever <slot>
  keyword_named: <slot>(:|:| =|=| -|) {v}|{v} <slot>
  keyword_frame: |
    12* {v}
    4* {v}[,] (please|pls|thanks|thx|asap|ty|if poss|ideally|go)
    4* (need|want|looking for|find|search|show|search:|filters:|criteria:|requirements:|wishlist:|ok|hi|lf|get me|just) {v}
    {v}(?|!|!!|...| 🙏)

words:
  gradable: |
    cheap, expensive, pricey, fancy, posh, formal, casual, sporty, plain, spicy, hot, cold, warm, sweet, sour, bitter, salty, mild, strong, weak, dry, rich, creamy
    small, large, big, tiny, huge, short, long, tall, low, high, wide, narrow, thick, thin, heavy, light, dark, bright, pale, loud, quiet, noisy, lively, busy, slow, fast
    hard, soft, firm, easy, difficult, advanced, basic, simple, old, new, modern, traditional, classic, rustic, early, late, far, tight, loose, slim, baggy, scary, sad, serious, romantic, violent, intense, shiny, flashy, remote, touristy

# The grammar reserves the ASCII sign.
tidy:
  "＞": ">"
