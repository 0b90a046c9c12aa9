# User acts about images. {it} is the referring expression: "this", or "the second one". The upload_ rules need no {it}.
language: en
rules:
  similar_to: like|like|like|like|like|similar to|similar to|just like|along the lines of|close to|in the style of|resembling|the same as|a lot like|in the vein of
  wow: (oh|ooh|oh wow|omg|aha|yes|yess|ok|wait|hey|oh nice|there we go|bingo)(,|!|)
  lovely: |
    5* great|perfect|nice|lovely|good|cute|cool|gorgeous|pretty|beautiful|amazing|awesome|stunning|sweet|fab|sharp|neat|ace|fun|classy
    2* (so|really|pretty|super|kinda|quite|very) (nice|good|cute|cool|pretty)
    2* the best|spot on|close|my favourite|the winner|a winner|not bad at all|so me|more my thing|on the right track|the closest|promising
  more_of_it: |
    6* [show me|find me|give me|get me|i want|let's see|can i see] more (like (it|that|that one|this|those|them)|of (that|those|these|them|the same)) [please]
    4* (anything|something|got anything|any more|any others|what else is|what have you got that's) (similar|like (it|that|those))?
    3* [show me|find me|find|pull up] (similar|similar ones|similar stuff|others like it|a few like that|more|lookalikes)
    3* (more|something|anything|others) (in that (style|vein|direction)|along (those|these|the same) lines|with that (vibe|look|feel)|of that (sort|ilk))
    (keep them coming|keep going in that direction|go from there|run with that|use that as a guide|base the search on that)
    that's (the (idea|vibe|look|direction)|what i mean|what i'm talking about)
  photo_like: |
    10* <i_want> (something|more|one|ones|others|anything|things|stuff) <similar_to> {it}
    6* <is_there> (something|anything|more|any others|one) <similar_to> {it}?
    8* (more|more|something|anything|others|more stuff|ones|stuff|a few more) <similar_to> {it} [please]
    3* (like|similar to|same as|more of|just like|exactly like) {it}
    7* [<wow>] (i like|i love|love|loving|i really like|i prefer|i'm drawn to|i'm into|i adore|in love with|digging|really feeling) {it}(,|.|!) <more_of_it>
    8* [<wow>] {it} (is|is|is|looks|'s) <lovely>(,|.|!) <more_of_it>
    5* [<wow>] {it}(,|.|!|!!|...) <more_of_it>
    3* {it} is (exactly|just|pretty much|more or less|) (what i want|what i'm after|the kind of thing i need|my style|what i had in mind|the sort of thing i mean)
    4* (i want|i like|i love|i'll take|i'd go for|find me|let's go with|i need|i'm looking for|go with|get me) {it}
    3* (can you match|can you find|do you have|do you sell|do you stock|where can i get) {it}?
    3* (<someone>|he|she) (would love|loves|likes|picked|is eyeing|keeps looking at|would wear) {it}(,|.|, so) <more_of_it>
    3* {it} (caught my eye|stands out|wins|speaks to me|nails it|does it for me|has my name on it|could work|ticks every box)(,|.|!) <more_of_it>
    2* (let's go back to|back to|i keep coming back to|i keep thinking about|i'm sold on|i vote for|i'd pick|gotta be) {it}(,|.) <more_of_it>
    2* (forget the rest|scrap all that|start over|never mind the others|change of plan)(,|.) (find me|i want|show me) [something like|ones like] {it}
    2* what else (is|looks|have you got|do you have) <similar_to> {it}?
    (find|show me) (a match for|lookalikes of|alternatives to|similar items to) {it}
    (use|take) {it} as (a reference|the starting point|inspiration|the model)[ and find more]
    (anything|whatever) that (looks like|resembles|comes close to) {it} (will do|is fine|works)
    (if you have|should there be) (more|others|anything) <similar_to> {it}[,] (i'm in|show me|i'd love to see)
    {it} is the (look|vibe|style) i'm (going for|after)[, <more_of_it>]
    (base|model) (the search|your picks|the next ones) on {it}
    (how about|what about|maybe) (something|one|a few) <similar_to> {it}?
    (i could see myself|i can picture myself) (in|with) (something|one) <similar_to> {it}
  photo_like_noun: |
    4* [<i_want>] (a {noun:one}|{noun:many}|more {noun:many}|another {noun:one}) <similar_to> {it}
    2* <is_there> (a {noun:one}|[any|more] {noun:many}) <similar_to> {it}?
  found_it: |
    3* (spotted|found|i saw|came across|i noticed) {it} (online|in a magazine|in a shop window|on a stranger|on tiktok|on pinterest|in an ad|on holiday)
    3* (my (friend|colleague|cousin|neighbour|flatmate)|someone i know) (has|wears|bought|owns|just got) {it}
    2* (i lost|i wore out|i ruined|i used to own|i've had years out of) {it}
    2* (here's|look at|check out|have a look at|see) {it}
    {it} (is sold out everywhere|was discontinued|is falling apart|costs a fortune elsewhere)
  upload_like: |
    8* <found_it>(,|.| and) (<more_of_it>|i want one|i need one too|i'd like the same|can you find it?|i want (one|something) (like it|similar))
    3* {it}(| please|?|!|, please)
    3* (do you (have|sell|carry|stock)|got|have you got|can you get|any chance you have) {it}[ or something close| in your shop]?
    2* (find|search for|match|look up|hunt down) {it} [for me]
    2* (i need|i want|looking for) (a replacement for|another of|a dupe of|a copy of|a second one of|the exact same as) {it}
    (what's the closest you have to|what comes nearest to) {it}?
  photo_missing: |
    3* [<i_want>] (something|one|anything) like {it}
    2* <is_there> (something|anything) like {it}?
    (did you get|can you see) {it}?|(i like|i want) the (look|style) of {it}

  variant: <trait>
  photo_like_but: |
    9* <photo_like>[,] (but|but|only|just|except) (<variant>|<variant>|<trait>)
    5* [something like|like|same as|similar to] {it}[,] (but|but|only|just|except) <variant>
    3* <photo_like>(,|.| but) (make it|i want it|i need it|it should be|it has to be) <variant>
    4* (do you have|can i get|have you got|is there|can you find|could you do|any chance of) {it} <variant> [instead]?
    3* (i want|i'd like|show me|same as|i'll take|i need) {it}[, but] <variant> [instead]
    3* {it} <variant> [please|if you have it|would be perfect]
    2* (<thing>|<i_want> <thing>)[,] (otherwise|but otherwise|and the rest|everything else) (like|the same as) {it}
    2* (i like|love) {it}[,] (but|though|except) (i'd want it|i'd rather have it|it would need to be|can it be) <variant>
    {it} would be (perfect|ideal|great) if it (was|were|came) <variant>
    (take|picture|imagine) {it} (and make it|but) <variant>
    (is there|i'd like|find) a version of {it} (that's|that comes|) <variant>
    (everything|all) (like|as in) {it}[,] (apart from being|save that it's|only) <variant>
  photo_like_but_not: |
    6* <photo_like>[,] (but|just|only|though) (not <variant>|not <topic>|no <topic>|nothing <trait>)
    3* [like|something like] {it}[,] (but|just|only) (not <variant>|not <topic>|anything but <topic>)
    2* <photo_like>(,|.| but) <refuse>
    <photo_like>[,] (as long as|so long as|provided) it (isn't|is not) <variant>
  photo_like_other: |
    4* <photo_like>[,] (but|just|only) (not (that|this|its|in that) <slot>|(in|with) (a different|another|any other) <slot>|i (hate|don't like) (the|its) <slot>)
    3* (i like|i love|love|i want) {it}(,|, but| but| just) (not|can't stand|i don't like|not keen on|shame about|i dislike) (the|the|that|its) <slot>
    2* i (like|love) everything about {it} (except|but|apart from) the <slot>
    2* {it} is <lovely>[,] (but the <slot> (is awful|is wrong|isn't for me|has to go)|(except for|apart from|minus) the <slot>)
  photo_like_any: |
    4* <photo_like>(,|.|, but) <dont_care>
    3* <photo_like>[,] (in any <slot>|any <slot>|whatever <slot>|<slot> doesn't matter)
    {it}[,] (in any <slot>|whatever <slot> you have)
  photo_like_keep: |
    <photo_like>[,] but (keep|stick with|leave|don't change|don't touch) (my <slot>|the <slot> i (chose|asked for|picked|said))
  photo_blend: |
    4* [i want|something like|like|more like|i'd like|i like] {it}[,] but (in|with) the <slot> of {other}
    2* (can i get|do you have|is there) {it} in (the <slot> of|the same <slot> as) {other}?
    (the <slot> (of|from) {other}|same <slot> as {other})[,] (otherwise|and the rest|everything else) like {it}

  its_slot: |
    14* the <slot> (of|of|of|of|on|from|in) {it}
    3* {it}'s <slot>
    2* <slot> of {it}
    2* (the|whatever|that) <slot> {it} (is|has|comes in)
  same_slot: (the|the|the exact|) same <slot> as {it}
  has_nice: "{it} (has|is|has got|comes in|had) (a|a|such a) (nice|great|lovely|good|gorgeous|cool|pretty|beautiful|decent) <slot>"
  photo_slot_plainly: |
    5* (i like|i love|love|i really like|i'm into|i'm a fan of|digging) <its_slot>
    4* <its_slot> (is|looks) (nice|good|great|lovely|pretty|gorgeous|cool|beautiful|fine)
    2* <has_nice>
  photo_slot: |
    7* (<i_love>|i want|i'd like|give me|let's go with|just|only|go with|i'll have|let's do) <its_slot>
    7* <photo_slot_plainly>
    5* [<i_want> something|something|anything] (in|with) <same_slot>
    3* <same_slot> [please]
    3* <its_slot> (<good>|is <lovely>)
    3* <its_slot>[ please|, that's the one|, that's what i want|!]
    3* (match|copy|use|take|borrow|stick to) <its_slot>
    3* (how about|what about|can i see|could we try|can you do) [something in|it in] <its_slot>?
    3* (<has_nice>|{it} (has|is) the (right|perfect) <slot>)(, i want that|, go with that|, let's use it|, that one please)
    6* <slot_photo>
    2* <is_there> (something|anything) (in|with) <its_slot>?
    2* (what i like about {it} is|from {it} i only want|i only care about {it} for) the <slot>
    2* (see|you know|look at) {it}(?|,|.) (that <slot>|i want that <slot>|that's the <slot> i (want|mean))
    <slot>(-wise| wise|:)[,] (like|go by|same as|follow) {it}
    (for|as for) the <slot>[,] (go by|copy|look at|use) {it}
    {it}[,] but (only|just) (for|because of) (the|its) <slot>
    (it should|it has to|it must) (be|have|match) <its_slot>
    (<someone>|he|she) (would love|adores|always goes for) <its_slot>
  slot_photo: (i like|i want) <its_slot>
  add_it: |
    5* (add|include) (it|that|that one|that in) [too|as well|please]
    2* (put|throw|chuck) (it|that) in [too|as well]|(let's have|i'll have|i'd take|show me) that (too|as well)
    add (it|that) to (the list|mine|what i have|the others)|keep mine and add that
  photo_slot_add: |
    7* [please|also|and|can you|could you|let's] (add|add|include|throw in|pop in|add in|mix in) <its_slot> [<too>|<too>|to the list|to the mix]
    6* <its_slot> (<good>|is <lovely>) (too|as well)[, <add_it>]
    4* (i like|i love|i'd take|i'd wear|i'm ok with|i'd be happy with|i could go for|i'm open to|show me|i want) <its_slot> (too|as well)
    4* (i also like|i'd also (like|take|consider|wear)|also|and also|plus|i'm also into) <its_slot>
    4* {it}(,|.|:| -) ((add|include) (that|its|the) <slot> [too|as well]|(that|its) <slot> (too|as well|works too|is also fine))
    3* (<photo_slot_plainly>|<has_nice>) [too|as well](,|.) <add_it>
    3* <its_slot> (too|as well|is also (fine|good|nice|an option)|also works)
    2* i (wouldn't|don't) (mind|object to) <its_slot> either
    2* (keep (what i have|those|mine|my picks)|on top of that|besides that)[,] [and] (add|include) <its_slot>
    (can|could) (i|we) (also (have|see|get) <its_slot>|(have|see|get) <its_slot> (too|as well))?
    (widen|extend|expand) (it|the search) to [include] <its_slot>
    <its_slot> (can|could|should) (go on the list|join the others|be in there) [too]
    (while you're at it|one more|another option)(,|:) <its_slot> (too|as well)
  photo_slot_instead: |
    7* [i want|let's do|go with|give me|use|how about|what about|i'll take|try] (<its_slot>|<its_slot>|<same_slot>) instead
    5* (switch to|change to|make it|change it to|swap to|switch it to) (<its_slot>|<its_slot>|<same_slot>)
    3* (change|switch|swap|set) the <slot> to (that of|match|the one (of|on|from)|the same as) {it}
    3* (i prefer <its_slot>|<its_slot> is (nicer|better|way better)|<has_nice>)(,|.) (switch to (it|that)|use that instead|change to that|make it that|go with that instead)
    3* {it}(,|.|:) (that <slot> instead|(switch|change) to (that|its) <slot>|i'd (rather have|prefer) its <slot> instead|make it that <slot>)
    2* i'd [much] rather (have|go with) <its_slot>
    2* (scratch that|forget that|change of plan|i've changed my mind|scrap that)(,|.) (i want|give me|go with) <its_slot>
    (replace|swap) (mine|my <slot>|what i said) with <its_slot>
    (only|just|nothing but) <its_slot> from now on
    (drop|ditch) the <slot> i (had|picked) and (use|take) <its_slot>
  photo_slot_with: |
    6* [<i_want>] {other} (in|in|with) (<same_slot>|<its_slot>)
    3* <is_there> {other} (in|with|that's) (<same_slot>|<its_slot>)?
    3* [<i_want>] {other} (matching|that matches|to match) (<its_slot>|{it} in <slot>)
    3* (i like|i love|keep|take) <its_slot>[,] but (i want|i need|i'm looking for|give me) {other}
    2* [<i_want>] {other}(,|.|, and make it) <same_slot>
    <its_slot>[,] (but|only) (on|for) {other}
    (<i_want> {other}|{other} next)[,] (and take the <slot> from|with the <slot> copied from) {it}
  photo_slot_with_instead: |
    4* (<i_want> {other}|now {other}|{other} next|let's do {other}|{other} this time)(,|.|, and| and) <photo_slot_instead>
    2* [<i_want>] {other}[,] (in|with) (<same_slot>|<its_slot>) instead
    <photo_slot_instead>(,|.|, and) <i_want> {other}
  ugly: (awful|horrible|hideous|ugly|gross|dreadful|not nice|too much|too loud|too dull|dreary|a no|a definite no|not for me|not it|off-putting|yuck)
  photo_slot_dislike: |
    8* (<i_hate>|i don't like|i hate|don't like|not a fan of) <its_slot>
    7* [ugh|hmm|eww|no|nah|god] (not|not|definitely not|just not|please not|anything but|avoid|skip|no to|rule out|nothing in) <its_slot>
    5* <its_slot> (<bad>|is <ugly>)
    3* (not|nothing in|nothing with|i don't want) <same_slot>
    3* (i|<someone>|he|she) (would never (wear|pick|buy|go for)|wouldn't (wear|like|touch|be seen in)|would (detest|loathe)|can't (wear|pull off)) <its_slot>
    3* {it}(,|.|:|?) (not (that|in that) <slot>|i (hate|don't like|can't stand) (that|its) <slot>, avoid it|never that <slot>|no to that <slot>)
    2* {it} (is|has) (the wrong|a horrible|an awful|a terrible) <slot>
    2* (not|no|skip|avoid) <its_slot>(,|.) (it's <ugly>|i have enough of it|it doesn't suit me|can't stand it)
    (it (can't|mustn't|shouldn't) be|as long as it's not|make sure it isn't) <its_slot>
    (get rid of|lose|drop|exclude|take out) (anything|everything) (in|with) <its_slot>
    (who would want|why would anyone pick) <its_slot>? not me
    (stop showing me|no more of|i've seen enough of) <its_slot>
  photo_slot_dislike_too: |
    4* (not|i don't (like|want)|nothing in|not keen on|no to) <its_slot> either
    3* (also|and) (not|avoid|skip|rule out|exclude) <its_slot>
    2* (<its_slot> (is out|can go|is <ugly>)|(i hate|avoid|rule out|skip) <its_slot>) (too|as well)

  this_slot: (this|this|this|this exact|the same) <slot>
  upload_slot: |
    4* [<i_want>] (something|anything|one) (in|with) <this_slot>
    4* (<i_love>|i want|i'm after|match|just|go with) this <slot>
    3* this <slot> (please|<good>|is <lovely>)|this is the <slot> i (want|mean|like)
    2* <is_there> (something|anything) (in|with) this <slot>?
    (only|just) (look at|go by|use) the <slot> (here|in this)|ignore the rest of the <pic>, i only want the <slot>
  upload_slot_add: |
    4* [can you|please|also] (add|include|throw in) this <slot> [too|as well]
    4* (this <slot>|this <slot> (works|is fine|is nice|would do)|i like this <slot>) (too|as well)
    2* (also|plus|i also like|and also) this <slot>
    here's another <slot> i like[, <add_it>]
  upload_slot_instead: |
    4* [i want|how about|let's do|go with|try|can we do] this <slot> instead
    3* (switch to|change to|make it|change it to|i'd rather have) this <slot>
  upload_slot_dislike: |
    4* (<i_hate>|not|anything but|avoid|skip|nothing in|no more of|just not) this <slot>
    2* this <slot> (<bad>|is <ugly>)
    (this is|here's) (the|a) <slot> (i don't want|to avoid|i can't stand)
  upload_slot_with: |
    4* [<i_want>] {other} (in|in|with|to match|matching) this <slot>
    2* <is_there> {other} (in|with) this <slot>?
    this <slot>[,] but (i want|i need|on) {other}
  upload_slot_with_instead: (<i_want> {other}|now {other})(,|.|, and) <upload_slot_instead>

  slots: <slot>s|<slot>s|<slot>
  their_slots: the <slots> (of|of|of|on|from|in) {it}
  photos_slot: |
    5* (i like|i love|i want|give me|i'd wear|let's go with|i'd take|show me) <their_slots>
    4* <their_slots> (are (good|nice|great|fine|lovely)|work [for me]|would do|please)
    3* {it} (have|are|come in) (nice|good|great|the right|lovely) <slot>s
    same <slots> as {it}|<slot>-wise, {it}
  photos_slot_add: |
    4* [also] (add|include|throw in) <their_slots> [too|as well]
    3* (i like <their_slots>|<their_slots> (are (good|fine|nice)|work)) (too|as well)
  photos_slot_instead: (switch to|change to|make it) <their_slots>|[i want|go with|let's do] <their_slots> instead
  photos_slot_dislike: |
    6* (not|not|<i_hate>|avoid|skip|rule out|none of|nothing in|no to) <their_slots>
    3* <their_slots> are (out|<ugly>|no good)
    {it} (have|are) (the wrong|horrible|awful) <slot>s
  photos_ask: <ask_of>

  photo_comment: |
    3* {it} (looks like|reminds me of) (something (from the nineties|out of a film|i saw on tv)|one my (neighbour|old teacher|landlord) had)[ lol| haha]
    3* (i can't (see|open|make out)|i can barely see|my screen cuts off|i can't zoom in on) {it}
    3* (let me|i'll|i need to|give me a second to) (think about|look at|zoom in on|ask someone about|sleep on) {it}
    2* {it} (is a bit blurry|won't load|came out tiny|is hard to see|looks oddly lit)
    2* (i'm not sure (about|what to make of)|i'm undecided on|can't tell much from|no opinion yet on) {it}
    (who took|who's the model in) {it}?
    (i think i've seen|haven't i seen) {it} (somewhere|in an ad)
    (ha|haha|lol|huh)[,] {it} (made me laugh|is unexpected|is certainly something)
  photo_prefer: |
    5* (i|i'd|i much|i think i) prefer {it} (to|over) {other}
    3* {it}(, not| rather than| over| and not| instead of) {other}
    3* (i like {it} (more|better) than|{it} is (nicer|better|more me) than|{it} beats|i'd rather have {it} than) {other}
    3* {other} (isn't as (nice|good) as|is worse than|has nothing on) {it}|(compared to|rather than|not) {other}, (i prefer|i'd take|give me) {it}
  photo_other: |
    3* (not|no, not|forget|i don't mean) {it}(,|.) (the other one|i meant the other one|i like the other|more like the other one)
    3* (the other one|i want the other one|more like the other), not {it}|{it} is (meh|not for me), but (i like|i'll take) the other one
  more_images: |
    4* <none_of_these> (show me more|what else have you got?|any others?|next|keep looking|more please|try again|got anything else?)
    3* (none of (these|those|them)|neither [of them|one]|i don't like any of (these|them)|nothing here for me|show me (more|others|some different ones)|next page)
  photo_pass: |
    (not|forget|ignore|never mind|skip) {it}
    {it} is (so-so|meh|not quite it|nothing special)|i'm not sure about {it}
  none_of_these: |
    3* (none of (these|those|them)|not these|not quite|not really|these aren't right|nothing here grabs me|no|hmm, no|not what i meant)(,|.)
    2* (meh|nah|eh|hm, not feeling these|these all look the same|these are a bit boring|not loving these|close but no|these won't do)(,|.)
