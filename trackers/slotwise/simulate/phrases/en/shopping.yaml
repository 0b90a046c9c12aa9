# Product requests without an image. In shop_for and shop_next, {v} is a whole noun phrase: "a shirt for the office".
language: en
rules:
  keyword: <trait>
  errand: |
    3* (we're (moving house|going away soon)|there's a (sale on|family do coming up)|payday came early|i'm clearing out my wardrobe)
    3* (my (suitcase got lost|old stuff is worn out)|nothing fits any more|i left it to the last minute)
    3* (christmas is close|it's our anniversary soon|the holidays are coming|i owe someone a present|the season is changing)
  shop_for: |
    10* <i_want> {v}
    6* {v}[ please]
    4* (need|need|want|looking for|after|shopping for|on the lookout for) {v}
    4* (do you (have|sell|stock|do)|got|have you got|can i see|can you show me|where do i find) {v}?
    4* <errand>(,|.|, so| and) (i need|i want|need|i'm after|show me) {v}
    2* (i need|i'm after|need) {v}(,|.) <errand>
    2* (i came|i'm here|i'm in) (for|to buy|to pick up) {v}
    (first on my list is|today's mission is|the goal is to find) {v}
    (i'm|i am) (treating myself to|overdue for|in dire need of) {v}
    (sort me out with|hook me up with|point me at) {v}
    (thinking of|planning on|toying with) (buying|ordering|getting) {v}
    what have you got (by way of|if i want) {v}?
  shop_next: |
    5* [i want|let's do|show me|can i see|how about|maybe] {v} instead
    4* (do you have|got|can i see|what about|can we look at) {v}?
    3* (actually|on second thought|change of plan|you know what)[,] (i need|i want|show me|make it|let's do) {v}
    (let's (switch|change) to|swap (it|that) for|the same but as) {v}
    (what i really meant was|i'd rather have) {v}
  this_time: |
    3* [,] [but|and] <variant> (this time|instead|for a change)
    2* (,|, and| and) (make it|switch to|change the <slot> to|let's go with) {v} [instead|this time]
  as_before: |
    3* [,] (in|with) the same <slot> [as before|i picked]
    2* (,|, and| and|, but) (keep|stick with|don't change) (the|my) <slot>
    , same <slot> [as before]
  shop_chat: |
    3* (do you (deliver abroad|gift wrap|take paypal|have a physical store|do student discounts)|what's your returns policy|can i pay later|is there a promo code)?
    3* (one sec|be right back|hang on|bear with me|sorry)(,|.) (my phone is ringing|the kettle's on|i'm on the bus|the page froze|i need to find my card)
    3* (too many options|so much choice|i can't choose|tough call|hmm, tricky|my head is spinning)[, let me think|, give me a moment| lol]
    3* (nice|cool|great|lovely|awesome|brilliant|ok good|oh good|ha|wow|fair|neat|alright)[, <thanks>]
    3* (hmm|hmmm|mm|uhh|ok ok|right right|oh|ah ok)[...]
    2* (i'll (have a think|come back later|check with <someone>|sleep on it)|let me (have a look|scroll a bit|compare them))
    (the (pictures|photos) (are slow to load|are tiny on my phone)|your site is easy to use)
    (you're (a lifesaver|good at this|quick)|that was (fast|painless))[, <thanks>]
