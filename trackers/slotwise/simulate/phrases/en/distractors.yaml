# Text that changes nothing: non-answers, small talk, mentions of values that are not wishes, and unlisted values.
language: en
rules:
  undecided: |
    6* [hmm,|um,|oh,|honestly|sorry,|uh|well,] (i'm not sure|not sure|i don't know|i dunno|dunno|idk|no idea|i have no idea|i haven't decided|i can't decide|hard to say|can't say|no clue|i'm undecided|i couldn't tell you) [yet|yet|right now|at the moment]
    5* [hmm,|wait,|ooh,] (let me|i'll|i need to|i have to|i'd have to|gotta|i'd better) (think [about it|it over]|check [first]|ask <third_party>|find out|sleep on it|get back to you [on that]|look into it|check with <third_party>|see)
    4* (hold on|hang on|one sec|just a (sec|moment|minute)|give me a (second|minute|moment)|wait [a sec]|brb|bear with me|one moment please|gimme a min)
    4* (what do you mean|why do you ask|why|what are (my|the) (options|choices)|what's the difference|can you (repeat that|explain|rephrase that|say that again)|sorry, what|huh|pardon|come again|what was the question|like what|such as|meaning|what does that mean|how so)?
    3* (can we|let's) (come back to that|do that later|skip that for now|leave that for later|park that)|ask me (later|again in a bit)|i'll (tell you|decide|let you know) later
    3* (good question|tough one|that's a hard one|ooh, tricky|hmm|hmmm|ummm|uh|erm|🤔|🤷|...|???|still thinking|it depends|depends)
    2* (i didn't (understand|catch|get) (that|the question)|i don't (understand|follow|get it)|you lost me|i'm confused|that makes no sense)
    (i'd rather not say|i'm still (thinking|deciding|making up my mind)|i haven't (thought about it|got that far)|we're still (discussing|arguing about) it)
    (<third_party> (hasn't told me|would know|is deciding that)|that's not up to me|i'm waiting to hear back)
  hedge: |
    5* (maybe|perhaps|possibly|might be|could be)(, maybe not|, i'm not sure|, i don't know yet|, let me think|, but don't put it down yet|...|)
    3* (i can't (say|promise) yes or no|neither yes nor no|yes and no|i'm on the fence|i'm torn|50/50|i'm in two minds|jury's still out|we'll see|too early to say)
    2* (i'm not sure (about that|if i do|i said that|that's right)|i don't remember|did i say that?|did i?|do i?|is that what i said?)
    (don't (decide|lock it in|confirm) yet|not so fast|before i answer, give me a second|i'm not ready to (say|commit|confirm))
    (what would that (mean|involve)|is that a good idea|would you|do i have to decide now|can i change it later)?
  undecided_value: |
    4* (i'm not sure|not sure|i haven't decided|i can't decide|i don't know|no idea|i'm undecided) (yet |)(about <topic>|(if|whether) i want <topic> [or not]|how i feel about <topic>)
    2* (let me think about|i'll have to ask about|i'm on the fence about|i'll get back to you on|i have no opinion yet on) <topic>
    <topic>? (not sure|let me think|i don't know yet|hmm, ask me later|no idea)
  past_mention: |
    5* (i|we) (had|tried|got|went for|saw|came across|picked) <topic> (last (week|year|month|time|summer)|yesterday|once|years ago|the other day|in 2019|on holiday|at university|as a kid)
    3* (last (week|year|time)|years ago|back in college|when i was (little|younger|a student)|once upon a time)[,] (i|we) (had|tried|got|chose|asked for|was looking for) <topic>
    2* (my (old|last|first|previous) one|the one i had before) was <trait>
    2* <third_party> (had|tried|got|ordered|picked|chose|was asking about|mentioned) <topic> <once>
    i (remember when|read that|heard that|saw somewhere that) <topic> (was (new|a big deal|in the news)|is (trending|getting popular|on the rise))
    (i (dreamt|wrote a paper|saw a documentary|got a quiz question|had an argument) about|there was a thing on tv about|i keep seeing ads for) <topic>
    <somebody> (loves|hates|likes|can't stand|is obsessed with) <topic>(, but that's beside the point|, not that it matters here|, but they're not involved|, but this isn't for them|, which is irrelevant)
  hypothetical_mention: |
    4* (if i (wanted|picked|chose|went with|had asked for)|suppose i (wanted|said)|hypothetically, if i chose|say someone wanted) <topic>[,] (would that (change anything|be complicated|take longer)|could i change it later|what would happen|how would that work)?
    3* (maybe|perhaps) (one day|some day|next year|another time|in the future|when i retire) (i'll|we'll|i might) (try|get|go for|look at) <topic>
    3* (i might|i may|we could) (ask about|want|look into|think about) <topic> (some other time|another day|next year|one day)[, but i haven't decided|, we'll see]
    2* (i'm not saying i want|i'm not asking for or against|i never said anything about|who said anything about|i didn't mention) <topic>[, just curious|, just wondering]
    (imagine|picture) (me|my gran|a world) with <topic>[ lol|, ha]
    (just (curious|wondering)|out of curiosity|purely hypothetically)[,] (do many people|does anyone|would anyone) (pick|choose|ask for) <topic>?
  value_question: |
    5* what (is|exactly is|do you mean by|counts as|is meant by|do people mean by) {v}?
    4* what does {v} (mean|stand for|involve|include|refer to|look like) [exactly|here]?
    4* (what goes|what would go|what works|what do people (pair|combine)|what pairs) [well] with <topic>?
    4* (is|why is|how come) <topic> [so] (popular|common|in fashion|a thing|well known|in demand) [these days|right now]?
    3* (how do (you|i) (spell|pronounce|say)|what's the (history|origin|meaning|definition) of|who invented|what's another word for) {v}?
    3* (do|did) (you|many people|most customers|other people|kids) (like|choose|pick|hate|prefer|ask for) <topic>?
    2* (can you explain|i don't know anything about|i've never heard of|i don't understand the term|what's the deal with) {v}[, what is it?]
    2* (why did you (say|mention|bring up)|did you just say|did i mention|have i said anything about) <topic>?
    (what are the (pros and cons|downsides|benefits) of|what should i know about|what's your opinion of) <topic>?
  phrase_question: |
    4* (what goes|what would go|what do people (pair|combine)|what pairs) [well] with {v}?
    3* (would anyone|do many people|who would|did your last customer) (want|pick|choose|ask for) {v}?
    3* (i once had|my uncle used to have|last year i tried|i saw an ad for|someone on tv was talking about) {v}<so_what>
  pair_question: |
    4* (what's the difference between|how do i tell apart|what separates) <topic> and {other}?
    3* (is|does) <topic> (the same as|similar to|different from|count as|go with) {other}?
    2* (which is|what's) (more popular|more common|older|chosen more often)[,] <topic> or {other}?
    how does <topic> compare (to|with) {other}?
    (i always (confuse|mix up)|people get confused between) <topic> and {other}
  name_mention: |
    3* my (band|boat|wifi network|quiz team|goldfish|group chat|podcast) is (called|named) {v}[, funny enough| lol]
    2* (today's (wordle|crossword answer)|the (password hint|code word|answer to 7 down)|my (nickname|username|surname)) (is|was) {v}
    (autocorrect keeps (typing|changing things to)|my toddler keeps shouting|i can never spell|my phone just suggested the word) {v}
    i'm (reading a novel|listening to a song|watching a show) called (the {v} (affair|diaries|mystery)|{v} (nights|dreams|forever))
  # Words that are values of many ontologies, or resemble them, in another sense.
  idiom: |
    3* (i'm feeling [a bit] blue|that came out of the blue|once in a blue moon i get a day off|i'm green with envy|my boss gave me the green light|i'm a bit green at this)
    3* (so much red tape at work|i was caught red handed|my account is in the red|that's a red flag|sitting at a red light|that was a red herring)
    3* (it's not all black and white|i told a white lie|i'm the black sheep of the family|that's a bit of a grey area|i'm tickled pink|silence is golden|every cloud has a silver lining)
    3* (pardon my french|it's all greek to me|my spanish lesson ran late|sorry for my english|english isn't my first language|we're having an indian summer|we're going dutch|i failed my german exam|it's like russian roulette)
    3* (my day went south|things went south at work|i'm listening to kanye west|it's like the wild west in here|she's my north star|i hate being the centre of attention|is this a call centre?|i was watching east enders)
    3* (talk is cheap|that was a cheap shot|i moderate a forum|that was an expensive lesson|feel free to interrupt|are you free to chat?|fancy that|i'm not a fan of small talk|by and large i'm fine|long story short, i'm tired)
    3* (can (you|i) (change|update) my (delivery|email|billing) address?|let me address that later|so much stress today|i'm not trying to impress anyone|we have a dress rehearsal tonight|press on)
    3* (watch out|watch this space|i'm on top of things|off the top of my head|let's not skirt the issue|suit yourself|the match ended in a tie|keep your shirt on|put yourself in my shoes|sorry, caps lock|my laptop boots slowly|it's in the bag)
    2* (that's a piece of cake|not my cup of tea, this weather|i'm going bananas|i quit smoking cold turkey|there's something fishy going on|i have bigger fish to fry|don't be a chicken|what's your beef?|in a nutshell, i'm bored|spill the beans)
    2* (so much drama at work|my commute was a horror|you rock|i'll pop out for a minute|and all that jazz|time to face the music|my life is a comedy|that's classic|no action needed|that's a fantasy)
    2* (i lost my train of thought|time flies|i missed the boat on that|let's not jump the gun|the ball is in your court|that rings a bell|it's plain to see|hard to believe|easy does it|fair enough)
    2* (that's a tie, i think|thanks a bunch|i'm so thankful|in the meantime i'll wait|at least it's friday|what a beast of a day|i'm the worst at this|it's worth a thought|shut your mouth, autocorrect|my chin hurts|i'm on the bench today)
    2* (i'm ready|i read that already|i blew it|i'm back|black friday was chaos|i'll wait a while|quite right|i agree to the terms|what a great day|good grief|my screen froze|i'm drowning in emails|i think so too|hello fellow human)
    2* (merry christmas|happy (easter|new year|holidays|thanksgiving|halloween|diwali|hanukkah|friday|birthday to me)|season's greetings|eid mubarak|bless you|bon voyage|ciao|hola|bonjour|namaste|aloha|g'day)
  life_person: i|i|we|<third_party>|the kids|my parents|our neighbours|my team
  life_event: |
    4* (just got (home|back|in|off a call)|overslept|missed the bus|got stuck in traffic|had a rough night|finished work early|got soaked in the rain|stayed up way too late|forgot the keys again|spent all morning on hold)
    4* (moved house|started a new job|passed an exam|came back from a trip|had a (dentist|doctor's) appointment|ran a 10k|got engaged|broke the printer|repainted the hallway|lost the remote|won a raffle|caught a cold|did the taxes)
    2* (kept me up all night|made a huge mess|wouldn't stop talking|couldn't agree on anything|didn't get much done|never got round to it|nearly forgot about this|had no luck elsewhere|didn't sleep a wink|wanted a nap)
  life_time: (|||today|yesterday|this morning|last night|last week|earlier|again|over the weekend|on tuesday|a couple of days ago|an hour ago)
  life_state: |
    4* (work|this week|the weather|my inbox|the commute|my schedule|the house|today|everything|the wifi here|my phone) (is|has been) (crazy|a nightmare|awful|great|hectic|so slow|a mess|surprisingly calm|not great|lovely|exhausting|all over the place)
    4* (i'm|i am|i've been) (so|really|a bit|kind of|totally|not very|not at all|pretty) (tired|excited|stressed|bored|busy|nervous|distracted|organised|patient|awake|good with computers|behind on everything|happy today)
    3* (i'm|we're) (on the train|at work|in a queue|waiting for the kettle|on my lunch break|typing with one hand|in a meeting|half asleep|using my phone|in the car park|on hold with the bank)
    3* (i (love|hate|can't stand|don't like|really like|adore|don't mind)) (rainy days|my new job|doing laundry|long weekends|mornings|chatbots|filling in forms|my neighbours|this time of year|being put on hold|how quick you are|naps|waiting around|my commute|group chats)
    2* (i (want|need|would love|could use|don't want|don't need)) (a nap|a holiday from my inbox|more sleep|to go home|a raise|this day to end|a hug|to win the lottery|any more bad news|a minute to breathe|world peace|to think straight)
    2* (i (don't|never) (usually do this|know where to start|use these chat things|plan ahead|remember my passwords)|i've been (meaning to do this|putting this off|thinking about this) for (ages|weeks|days|a while))
  life_story: <life_person> <life_event> <life_time>|<life_state>|<life_state>
  ramble: |
    5* <life_story>
    5* [so|ok so|long story but|sorry,|bit of background,|not that you asked but|you won't believe this but|for context,] <life_story>(,| and|, and|.|, plus|, so| because) <life_story>
    3* [so|right,|ok,|well,] <life_story>(,| and|.) <life_story>(, and on top of that|. also|, and then|, which is why|. oh and) <life_story>
  ramble_join: |
    6* {a}(. anyway,|, anyway|. so|, so|.|.|,|... anyway|. but anyway,|. long story short,|. the point is,|. where was i? right,|. never mind that,| so yeah) {b}
    3* {b}(.|,|. sorry,|. by the way|, btw|...| -) {a}
  off_topic: |
    6* <life_story>
    4* (what's|what is|do you know|tell me) (the time|the date today|the capital of (peru|mongolia|canada)|the meaning of life|your name|your favourite number|2 plus 2|the football score|the weather tomorrow|the square root of 81|the exchange rate|the news)?
    4* (tell me a (joke|story|secret|fun fact)|sing me a song|write me a poem|flip a coin|set a timer|say something funny|do my homework|guess my age|count to ten|translate this for me)
    4* (are you|r u) (a robot|human|real|an ai|chatgpt|still there|listening|alive|ok|new|recording this|always this polite)?|(who (made|built|trained|owns) you|do you (sleep|dream|have feelings|get paid|like your job))?
    4* (can i|i want to|i need to|i'd like to|how do i|please let me) (speak to (a human|a manager|someone|an agent)|reset my password|change my (email|password|details)|delete my account|log (in|out)|unsubscribe|leave feedback|make a complaint|update my card|get a receipt|track my order|clear my cookies|restart my phone)
    3* (you're|you are|this is|this app is|this bot is|that was) (great|useless|amazing|so slow|terrible|really helpful|not helping|funny|annoying|the best|rubbish|confusing|clever|broken)
    3* (lol|lmao|haha|hehe|omg|wow|oof|yikes|meh|bruh|whoa|yay|ugh|hm ok|kk|ikr|smh|oops|phew|aww|welp|test|testing 123|asdf|asdfghjkl|qwerty|jjjj|zzz|blah blah|xx|.|?|!!!|123)
    3* (😂|🙂|😊|😅|🙏|👋|🎉|😴|🙃|😭|👀|😎|🤣|😬)[😂|🙂|🙏|✨]
    3* (sorry|oops)[,] (wrong (chat|window|person)|that was my (kid|pocket)|ignore that last message, it was for someone else|i got disconnected|i'm back|pressed send too early|didn't mean to send that)
    2* (nice|lovely|horrible|freezing|boiling|miserable|gorgeous) (weather|day|morning|evening) [today|isn't it|out there]|(it's|it just started) (raining|snowing|pouring) [here|again]
    2* (did you (see|watch|hear about)|what did you think of) (the game|the match|the news|the election|that storm|the eclipse) [last night|yesterday]?
    2* (good (luck|job|morning|night)|well done|congratulations|have a (good|great|lovely) (one|weekend|evening)|how's it going|what's up|long time no see|nice to meet you|my name is (Alex|Maria|Tom|Wei|Fatima))
    2* (i need it|it has to (arrive|be sorted)|i'd like this done|i have to decide|i get paid|i'm away) (by|before|on|until) the (1st|2nd|3rd|4th|5th|first|second|third|15th|21st) [of (the month|may|june)]
    2* (is my data (safe|stored)|what's your privacy policy|why is the page so slow|where's the logout button|is there an app|does this work offline|how long have you been around)?
    2* (don't|please don't|never) (hang up|go anywhere|rush me|spam me|forget about me|start over|change anything|clear anything|reset anything)
    2* (keep (everything|it all|it) (as it is|the same)|no changes|leave it as it is|that's still what i want|same as before|nothing to add|carry on|go on|continue|what have i told you so far?)
    (i forget everything these days|i had to start over at work|my laptop reset itself|i dropped my phone|the sky is so clear today|i'll never forget this)
  decline: no|no|no thanks|no thank you|nope|nah|not now|maybe later|not right now|i'm good, thanks
  unprompted_reply: <yes>|<no>|👍|👌|ok|k|sure|alright|no thanks|not yet|i guess

  unlisted_value: |
    3* (trampoline|submarine|llama|harpsichord|igloo|telescope|hammock|unicycle|volcano|lighthouse|cactus|zeppelin|origami|karaoke|bamboo|granite|marzipan|saffron|tundra|falcon)
    3* (holographic|inflatable|medieval|underwater|glow in the dark|edible|magnetic|bulletproof|victorian|lunar|nautical|baroque|hexagonal|invisible|arctic|solar powered|haunted|tropical)
    3* (zor|kel|bran|vi|mar|tal|quo|fen|dra|lum|os|pra|ny|wex)(a|i|o|e|u|)(vex|lin|dor|ssa|nto|rick|mir|bek|tine|lia|gan|sk)
  unlisted_wish: |
    6* <like_by_slot>
    4* <i_want> <named>
    3* <is_there> <named>?
    2* (<i_want>|<is_there>) (something|one) (with|like) {v}
    (how|what) about <named>?|(change|switch|set) the <slot> to {v}

kinds:
  food:
    rules:
      unlisted_value: |
        peruvian|ethiopian|georgian|nepalese|filipino|burmese|mongolian|hawaiian|icelandic|senegalese|uzbek|tibetan|armenian|colombian|nigerian|finnish|somali|cajun|martian
        thai|greek|korean|mexican|french|turkish|polish|german|brazilian|moroccan|russian|swedish|cuban|indian|italian|japanese|lebanese|spanish
      unlisted_wish: &plain_wish <want>|<want>|<want>|<propose>|<short>|<instead>|<refuse>
  colour:
    rules:
      unlisted_value: purple|orange|yellow|pink|green|brown|turquoise|red|blue|silver|gold|transparent|neon|iridescent
      unlisted_wish: *plain_wish
  product:
    rules:
      unlisted_value: umbrellas|gloves|pyjamas|swimsuits|wetsuits|aprons|earrings|suitcases|ponchos|helmets|kimonos|jackets|belts|socks|scarves|hats|toasters|lamps|headphones|tents|candles|bicycles
      unlisted_wish: *plain_wish
  area:
    rules:
      unlisted_value: harbour|airport|suburbs|countryside|docks|university quarter|business park|marina|hills|industrial estate
      unlisted_wish: *plain_wish
  material:
    rules:
      unlisted_value: cork|hemp|bamboo|velvet|latex|tweed|titanium|wicker|silk|leather|denim|concrete|glass|paper
      unlisted_wish: *plain_wish
  pattern:
    rules:
      unlisted_value: paisley|camouflage|houndstooth|leopard|zigzag|argyle|tie-dye|floral|striped
      unlisted_wish: *plain_wish
  brand:
    rules:
      unlisted_value: (Zor|Kel|Bran|Vel|Mar|Tal|Fen|Lum|Nor)(a|i|o|e|)(vex|line|dor|tex|wick|co)|Patagonia|Lego|Bosch|Gucci|Yamaha|Ikea|Casio
      unlisted_wish: *plain_wish
  genre:
    rules:
      unlisted_value: western|opera|polka|noir|mockumentary|bluegrass|kung fu|silent|steampunk|reggae|musical
      unlisted_wish: *plain_wish
  country:
    rules:
      unlisted_value: Peru|Iceland|Mongolia|Kenya|Nepal|Portugal|Uruguay|Estonia|Fiji|Morocco|Canada
      unlisted_wish: *plain_wish
  director:
    rules:
      unlisted_value: &person (Ada|Boris|Chloe|Dmitri|Elena|Farid|Greta|Hugo|Ines|Kofi) (Marlowe|Okafor|Lindqvist|Petrov|Castellano|Whitlock|Nakamura|Duval)
      unlisted_wish: *plain_wish
  actor:
    rules:
      unlisted_value: *person
      unlisted_wish: *plain_wish
