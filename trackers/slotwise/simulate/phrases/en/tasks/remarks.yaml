# Clauses that set nothing, although many contain a number, a date, a time or a name.
#   remark is unrelated to the task, and reason explains a value that the same utterance states.
language: en
rules:
  acquaintance: my (wife|husband|partner|sister|brother|mum|dad|mom|daughter|son|friend|neighbour|boss|colleague|flatmate|aunt|grandad|cousin|mate)|a (friend|colleague|guy at work)
  past_moment: |
    4* (last|on) <weekday>|yesterday|last (week|month|year|night|summer|time)|this morning|the other day|earlier today
    4* <small_number> (days|weeks|months|years) ago|(back in|in) (january|april|august|november|2018|2021|2023)|(a week|a month|ages) ago
  mishap: (broke|fell apart|went missing|stopped working|got stolen|ripped|leaked|gave up|got ruined|shrank|wore out|turned up damaged)
  remark: |
    8* (my old one|the last one|mine|the one i had|my last order) <mishap> <past_moment>
    8* (i|we|<acquaintance>) (came in|called|emailed|used you|ordered here|tried somewhere else|found your site|moved here|got your flyer|read the reviews|spoke to someone|signed up) <past_moment>
    6* (<acquaintance>|<acquaintance> <first_name_aside>|<first_name_aside> (from work|next door|at your front desk)) (recommended you|sent me|swears by you|said to ask|gave me this number|usually does this|was really helpful|told me to message)
    6* (i'm|we're) (on the (train|bus|school run)|at work|typing one-handed|on my lunch break|new to the area|a returning customer|hopeless at this|doing three things at once|on my phone|half asleep|so excited|really disorganised)
    5* (it's been|it has been|i've waited|i've put it off for|it's taken me) [about|over|nearly|at least|more than] <small_number> (weeks|months|years)
    5* (sorry|apologies) (for the (short notice|late reply|confusion|back and forth|long message|hassle)|to (bother you|mess you around|be awkward|keep you waiting))
    5* (it's|this is) (long overdue|a bit last minute|not urgent|a present|my (first|second|third) (try|time|attempt)|the last thing on my list|for <acquaintance>'s (30th|40th|60th|birthday|graduation))
    4* (i've|we've) (been with you|lived here|been coming|been married|had the old one) [for] (<small_number>|12|15|20) years|i've (called|tried|asked|been in) (twice|three times|5 times) [already]
    4* (your|the) (website|app|phone line|form|checkout|link) (keeps crashing|was down <past_moment>|is confusing|timed out|wouldn't load|is great)
    4* (i was on hold for|the queue took|it took me|i've only got) (10|15|20|45|five|ten) (minutes|mins)|it's (30|35|minus 2|5) degrees (here|outside)
    4* (what a (day|week|mess)|long story|no pressure|fingers crossed|you know how it is|hope that makes sense|bear with me|don't ask|hope you're well|happy (friday|monday|new year)|merry christmas)
    3* i (saw|got|heard) (your|an|the) (ad|email|offer|post) (about (10|15|20|25)% off|<past_moment>|on the radio|online)|you've got (4.8|five|4.5) stars
    3* (i can't|i don't|i never) (remember my password|usually shop online|know what to ask for|get round to these things|like phoning)
  reference_number: "[#]<nonzero><digit><digit><digit>[<digit>|<digit><digit>]|[#]<nonzero><digit>[<digit>]|<letter><letter>[-]<nonzero><digit><digit><digit>"
  reference_aside: |
    6* (where's|where is|any news on|can you check [on]|what happened to|i'm still waiting for|i have a question about) [my] (order|invoice|ticket|refund|parcel) [number|no.] <reference_number>
    6* my (customer|account|membership|loyalty|order|invoice|last order) (number|id|ref) (is|was) <reference_number>
    4* (order|invoice|receipt) <reference_number> (never came|arrived <past_moment>|was wrong|was great|got charged twice)|my card ends in <digit><digit><digit><digit>
    4* (does|is|can i use) [the] code (SAVE|WELCOME|SPRING|VIP)(10|15|20|25) [still]?|(is|what's) (item|product|page) <reference_number> [about]?
  join_remark: "{a}, {b}|{a}, {b}|{a}. {b}|{a}. {b}|{a} - {b}|{a}... {b}|{a}! {b}"
  reason: <remark>
roles:
  price:
    rules:
      reason: |
        6* (money's tight|i'm a student|it's the end of the month|i'm saving up|rent just went up|payday isn't for a while|i got a bonus|it's a treat|times are hard|i'm not made of money|i've done the maths)
        4* (that's including (tax|shipping)|before (tax|delivery)|<acquaintance> (is paying|is watching the spending|chipped in)|i want it to last|it's only for occasional use)
        3* i (spent|blew|wasted|paid) ($|£|)(30|45|90|120|200) (on the last one|<past_moment>)|i've got (two|3|four) other things to buy
  quantity:
    rules:
      reason: (one for each of (us|the kids|the team)|they're for (the office|gifts|a club|my family)|i want (a spare|spares)|i (keep losing them|go through them fast|miscounted)|might as well stock up|<acquaintance> wants in)
  people:
    rules:
      reason: (<acquaintance> (is|might be) (joining|coming)|it's a (work do|family thing|reunion|birthday)|including me|all adults|someone dropped out|that's everyone|i counted again)
  date:
    rules:
      reason: |
        6* (that's my day off|i'm off work then|i'm working from home|it's the only day i have|the rest of the week is mad|the kids are at school|i'll have the car|we're back by then|my shifts changed|<acquaintance> can come then)
        3* (we're away|i'm travelling|we have guests) (after that|before that|for <small_number> days after)|i missed it <past_moment>
  deadline:
    rules:
      reason: (it's for a (wedding|trip|party|birthday|job interview|festival)|i (fly out|leave|move house) (right after|the next morning)|otherwise it's no use|that's a hard deadline|i'll pay for express|i'm away after that|the last order took <small_number> weeks)
  time:
    rules:
      reason: |
        6* (that's (after|before) (work|the school run|my shift)|it's my lunch break|traffic is awful otherwise|i'm not a morning person|i have a meeting (before|after) that|i can pop out then|i need time to get there|my train gets in just before)
        3* (it's a|i have a) (20|30|40) minute (drive|walk)|i might be (5|ten) minutes late
  address:
    rules:
      reason: (it's the (second|third|last) house on the (left|right)|the buzzer is broken|there's parking outside|just (knock|call when you're outside)|it's opposite the (school|church|chemist)|we only just moved|<acquaintance> will be in|(2nd|third|ground) floor)
