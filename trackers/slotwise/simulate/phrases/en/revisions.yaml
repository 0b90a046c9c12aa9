# Self-corrections, resets, and the removal of a slot or a value. None of them dislikes what it takes back.
language: en
rules:
  repair: |
    5* (,|...| -|.|) (no wait|wait no|wait|no no|oh wait|oh no wait|hang on|hold on|actually no|no actually|no sorry|actually)[,]
    5* (,|...| -|.|) [sorry|oops|er|uh|no|um|ugh|whoops|wait][,] (i mean|i meant|i meant to say|make that|make it|i should say)
    3* (,|...| -|.) (sorry|oops|whoops|my bad|pardon|err|typo|wrong word|my mistake|excuse me|correction)(,|,|:|)
    3* (,|...| -|.) [no,|wait,|hmm,|actually,] (scratch that|scrap that|strike that|forget that|cancel that|ignore that|never mind|nvm|nah)(,|,|.) [make it|let's say]
    2* (,|...| -|) or (rather|actually|no|better|better yet|wait)[,]
    2* (,|...|.) (on second thought|on second thoughts|come to think of it|you know what|thinking about it|what am i saying)[,] [make it|no,]
    (,|...|.) (that came out wrong|that's not what i meant|stupid autocorrect|slip of the tongue|i misspoke|i typed the wrong thing|brain freeze)[,] [i meant]
    (,|...) (uh|um|er|hmm)[,] no,
    (. did i say that?|. why did i say that?|. that's wrong,|. let me correct that:|. no, that's not right,) [i meant|it should be]
  repair_value: |
    6* {other}<repair> <either>
    2* {other}<repair> {v} [please|instead]
    {other}<repair> (<i_want> <thing>|<trait>|<either> <good>|let's (do|go with) <either>)
  repair_dislike: |
    4* {other}(,|...| -|.) (sorry|oops|wait|er|my bad|hang on)[,] (i mean|i meant|make that|that should be) (no|not) <topic>
    3* {other}(,|...| -|.) (no wait|sorry|wrong one|my mistake)[,] it's <topic> (i don't want|i can't stand|that's out|i don't like)
    {other}(,|...| -|.) (sorry|oops|er)[,] i (mean|meant) <topic>
  repair_to_like: |
    3* {other}(,|...| -|.) (no wait|actually|wait|sorry|oops|hang on)[,] (i do want|i meant i do like|yes to|i actually like|i would like) <topic>
    {other}(,|...| -|.) (just kidding|jk|only joking|who am i kidding|no, that's a lie)[,] (<i_love> <topic>|<topic> <good>)
  repair_to_dislike: |
    3* {other}(,|...| -|.) (no wait|sorry|oops|wait)[,] (i meant|i mean) (no|not|anything but|i don't want) <topic>
    {other}(,|...| -|.) (just kidding|jk|only joking|who am i kidding|actually no)[,] (<i_hate> <topic>|<topic> <bad>)
  repair_inline: |
    5* {other}<repair> {v}
    {other}(,|...| -) no[,] {v}

  reset_lead: (||||||ok|ok,|actually,|sorry,|no,|hmm,|you know what,|right,|ugh,|wait,|nah,|this isn't working,|i've made a mess of this,|i'm confused now,|we're going in circles,|change of plan,|none of this is right,)
  reset_all: everything|everything|it all|all of it|all of that|all that|all this|the lot|the whole thing|the whole search|everything (i said|i told you|so far|i've said|up to now)|all (my|the) (filters|preferences|choices|criteria|requirements|selections|answers)|my (filters|preferences|choices|criteria|search)
  reset_again: |
    8* start (over|over|again|all over|all over again|afresh|fresh|anew|from scratch|from the (top|beginning|start)|from zero|a new search)
    3* (begin again|restart|reset|go back to (the start|the beginning|square one)|take it from the top|do this again from scratch|wipe the slate clean)
  reset: |
    9* <reset_lead> (let's|let's|let's just|can we|could we|can we just|i want to|i'd like to|i need to|please|just|let me|we should|can i|||) <reset_again> [please]
    9* <reset_lead> [please|just|can you|you can|let's] (forget|forget|forget about|scrap|clear|wipe|reset|ignore|delete|erase|remove|drop|cancel|disregard|undo|bin|throw out|scratch) <reset_all>[ please|, (let's |)<reset_again>| and <reset_again>]
    3* (reset|restart|start over|clear all|clear|new search|reset all|clear filters|do over|do-over|redo|start again|reset search)[ please| pls|!]
    3* <reset_lead> (clean slate|blank slate|fresh start|from the top|back to square one|back to the drawing board|from scratch|new search) [please]
    (pretend|act like|assume) (i never said (anything|any of that)|we just met|i haven't told you anything|this conversation never happened)
    (none of (that|what i said)|nothing i (said|told you)) (applies|counts|matters|stands) (any more|anymore|now)
    i (take back|withdraw|'ve changed my mind about) <reset_all>
    (would you mind|is it ok) (starting over|if we start again|if i start from scratch|clearing everything)?
  reset_then: "{a}(,|.|:|. this time|. now| -|, and this time|. ok so|. so) {b}"

  slot_setting: the <slot>|the <slot>|the <slot> (filter|requirement|restriction|thing|part|bit|preference|constraint|choice)|my <slot> (preference|choice|filter|requirement|selection)|<slot>|what i (said|told you) about [the] <slot>
  clear_slot: |
    9* [please|just|actually,|ok,|you can|let's|hmm,|oh,] (forget|forget|forget about|drop|ignore|remove|scrap|clear|reset|delete|scratch|cancel|erase|undo|unset|disregard|wipe|ditch) <slot_setting> [please|for now]
    3* (can|could|would) (you|we) [please] (forget|drop|remove|clear|reset|take off|get rid of|undo) <slot_setting>?
    3* (take|leave) <slot_setting> (off|out|out of it|off the search) [for now]
    (leave|set) the <slot> (blank|empty|unset) [for now|again]|put the <slot> back to (blank|nothing|how it started)
    i (take back|withdraw) <slot_setting>|pretend i (never|didn't) (mention|say anything about) [the] <slot>
    (clear|reset|remove|drop) <slot>[, i'll decide later|, i need to rethink it|, keep the rest|, everything else stays]
    (keep|leave) (the rest|everything else)[,] (but|just) (forget|drop|clear|remove) <slot_setting>
  remove_like: |
    9* [please|just|actually,|ok,|you can|let's|hmm,] (drop|remove|forget|forget about|scratch|scrap|delete|take out|take off|cancel|undo|deselect|untick|unselect) (<topic>|<topic>|the {v}|the {v} (one|option|part|bit|filter|idea)) [please|for now]
    3* (take|cross) (<topic>|the {v}) (back off|off my (picks|choices|selection)|out of my (picks|choices|selection))
    3* (can|could) (you|we) (drop|remove|forget|take out|undo) (<topic>|the {v})?
    2* (it doesn't (have|need) to be|it needn't be|no need for it to be) <trait> [any more|after all]
    (never mind|don't worry about|no need for) (<topic>|the {v}) [after all|now]
    (i didn't mean to (say|add|pick)|i never meant to (add|pick)|ignore that i said|pretend i never said) <topic>
    <topic> (was a (mistake|typo)|isn't a (must|requirement) any more|is no longer (needed|required))[, remove it|, take it off]
  remove_keep: |
    3* (keep|just keep|leave) {other}[,] [but|and] (drop|remove|forget|scratch|take out) (<topic>|the {v})
    3* (drop|remove|forget|scratch|take out) (<topic>|the {v})[,] [but|and] (keep|just keep|leave) {other}
  remove_dislike: |
    3* (forget|ignore|scratch|undo) (that i said no to|that i ruled out|my no to|what i said against) <topic>
    2* (take|remove) <topic> (off|from) (the no list|my dislikes|the blacklist|the exclusions)
    (stop (excluding|filtering out|hiding)|no need to (exclude|avoid|rule out)|unblock) <topic> [any more|now]

  new_item: |
    7* (now|next|ok now|and now|next up|moving on)[,] (i also need|i also want|i need|i'm after|let's find|i'd also like|i have to get) {v}
    5* (i also need|also need|i still need|oh and i need|i'm also shopping for|i also have to buy) {v}[, separately|, so that next|, as a second item]
    4* (done with (those|that)|that's sorted|that's that one done|great, that's in the basket|ok that's one thing)(,|.) (now|next|now i need|next i want|on to) {v}
    3* (something (else|different) now|different (thing|item)|new item|next item|second item|separately|another thing|on a different note)(,|:) [i need|show me] {v}
    2* (the other thing on my list is|next on the list is|apart from that i have to find|i have one more thing to buy,) {v}
    (on to|over to|let's move on to|time for|that leaves) {v} (next|now)
    (once that's done|after that|when we're finished with that)[,] (i need|find me|show me) {v}
