# Referring expressions for images. {noun} is the product noun, or "item".
# A rule of under six lines is not partitioned, so train has every expression for an index.
language: en
rules:
  pic: photo|photo|picture|pic|pic|image
  one: one|one|one|one|one|one|one|<pic>|<pic>|item|option|thing|product|{noun:one}|{noun:one}|{noun:one}|{noun:unit}|{noun:unit}|{noun:unit}
  ones: ones|ones|ones|<pic>s|items|options|{noun:many}
  the: the|the|the|the|the|the|the|the|the|the|that|that|
  numbered: number|number|number|number|no.|option|item|<pic>
  number_1: 1|one
  number_2: 2|two
  number_3: 3|three
  number_4: 4|four
  number_5: 5|five
  ordinal_1: first|first|1st
  ordinal_2: second|second|2nd
  ordinal_3: third|third|3rd
  ordinal_4: fourth|4th
  ordinal_5: fifth|5th
  photo_1: |
    16* <the> <ordinal_1> (<one>|<one>|)
    4* <numbered> <number_1>
    2* #1
    2* the (very first <one>|<one> in the <ordinal_1> <pic>|one you (put|listed) first|first of (these|them|the lot))
    3* the (leftmost <one>|<one> on the [far] left|far left one|one furthest left|one all the way on the left)
  photo_2: |
    16* <the> <ordinal_2> (<one>|<one>|)
    4* <numbered> <number_2>
    2* #2
    2* the (<ordinal_2> [one] (from the left|along)|<one> in the <ordinal_2> (<pic>|spot)|one after the first)
  photo_3: |
    16* <the> <ordinal_3> (<one>|<one>|)
    4* <numbered> <number_3>
    2* #3
    2* the (<ordinal_3> [one] (from the left|along)|<one> in the <ordinal_3> (<pic>|spot))
  photo_4: |
    16* <the> <ordinal_4> (<one>|<one>|)
    4* <numbered> <number_4>
    2* #4
    2* the (<ordinal_4> [one] (from the left|along)|<one> in the <ordinal_4> (<pic>|spot))
  photo_5: |
    16* <the> <ordinal_5> (<one>|<one>|)
    4* <numbered> <number_5>
    2* #5
    the (<ordinal_5> [one] (from the left|along)|<one> in the <ordinal_5> (<pic>|spot))
  photo_last: |
    10* (the|the|the|that) (last|last|last|last|final|very last) (<one>|<one>|<one>|)
    3* the (rightmost <one>|<one> on the [far] right|far right one|one furthest right)
    2* the (<one> (at|on) the end|end one|one you put last|last of (these|them)|<one> in the last <pic>)
  photo_middle: |
    4* <the> middle <one>
    3* the <one> in the (middle|middle|middle|centre)
    the (centre one|center one|middle|one in between)
  photo_next_to_last: |
    3* the (second to last|next to last|second last|2nd to last|2nd last|second-to-last|penultimate) [<one>]
    2* the (last but one|one before the last|(second|2nd) [one] from the (right|end))
  photo_left: <the> (left|left|left-hand) <one>|the <one> (on|on|to) the left
  photo_right: the (right|right|right-hand) one|the <one> (on|on|to) the right
  photo_only: that|that one|that one|this one|the one you're showing|that <pic>|that {noun:one}|the one you found

  photo_both: both|both|both of (them|these|those)|both <ones>|(these|those|the) two [<ones>]
  photo_all: all (three|3) [<ones>|of them]|all of (them|these|those)|(these|those) three
  photo_first_two: the (first|first|1st) (two|two|2) [<ones>]|the first (two|couple)|the two on the left
  photo_last_two: the (last|last|final) (two|two|2) [<ones>]|the last (two|couple)|the two (on the right|at the end)
  photo_pair: "{a} and {b}"
  photo_numbers: "[numbers|number|options|<pic>s] {a} (and|and|and|&) {b}"
  photo_ordinals: the {a} and [the] {b} [ones|one]

  photo_by_look: (the|the|the|that) {v} (one|one|one|one|ones|item|thing|{noun:unit})
  photo_by_noun: (the|the|that) {noun:one}|(the|the|that) {noun:one}|the (<pic> of the|one with the) {noun:one}
  photo_by_both: (the|the|the|that) {v} {noun:one}

  batch: set|set|batch|batch|lot|bunch|row|group|round|selection|results|list|page|ones|(set|batch|round) of <pic>s
  you_showed: "[that] you (showed|showed me|showed|sent|sent me|suggested|had|posted|pulled up|found)"
  photo_just_shown: |
    5* {v}
    3* {v} you just (showed|showed me|sent|suggested)
    3* {v} (from before|from earlier|from just now|above|from a (second|moment) ago|<you_showed>)
    2* {v} (from|in|of) (the last|that last|that|your last) (set|batch|lot|row)
  photo_before: |
    5* {v} (from before|from just before|<you_showed> (before|before these|just before this|last time|a moment ago))
    5* {v} (from|in|of) (the|the|your) (previous|previous|last|prior) <batch>
    2* {v} (from|in) the (<batch>|one) before [this|this one|these]
    {v} (from (last time|your previous message|one step back)|one (set|page) back)
  photo_earlier: |
    5* {v} (from earlier|from before|from earlier on|from a while back|further up|from way back)
    4* {v} <you_showed> (earlier|before|earlier on|a while ago|a bit ago)
    {v} (i saw|we (saw|looked at)) (earlier|before)
  photo_first_row: |
    8* {v} (from|from|in|in|of|out of) (the|the|the|your|that) (first|first|very first|1st|original|opening|initial) <batch>
    3* {v} <you_showed> [right] (at the (start|beginning|very start)|to begin with|originally|first time round|at first)
    2* {v} from (the (start|beginning|very beginning)|your (first|earliest) (suggestions|<pic>s)|when we started)
  photo_second_row: "{v} (from|in|of) (the|your) (second|second|2nd) <batch>"
  photo_two_back: "{v} from (two (sets|batches|rounds|pages) (ago|back)|the <batch> before last)"
  photo_row_of: "{v} (from|in|out of) (the (set|row|batch|group) of {count}|the {count} <you_showed> (earlier|before))"

  i_sent: i (sent|sent|sent you|uploaded|showed you|shared|attached|posted|gave you)
  photo_sent: |
    10* this|this|this one
    4* these|this <pic>|this item|this {noun:one}|this {noun:one}|the {noun:one} in (this|the|my) <pic>
    3* (the one|what's|the thing) in (this|my|the) <pic>|the attached|the (attached|uploaded) (<pic>|one)|the one i'm (sending|showing you)|my <pic>|this one here
    the <pic>|this (screenshot|thing)|the one (attached|pictured)|what i've attached
  photo_sent_before: |
    6* the (one|<pic>|<pic>|{noun:one}|thing) <i_sent> [earlier|before|a while ago]
    3* my [earlier|own|original] (<pic>|<pic>|upload)
    2* (the {noun:one}|the one|what's) in my [earlier] <pic>|what <i_sent> (earlier|before)
  photo_sent_first: |
    4* my (first|first|very first|1st|original) (<pic>|<pic>|upload)
    4* the (first|first|very first|1st) (<pic>|<pic>|one|thing) <i_sent>
    2* the (<pic>|one|{noun:one}) <i_sent> (first|at the (start|beginning))
  photo_sent_second: my (second|2nd) (<pic>|upload)|the (second|2nd) (<pic>|one) <i_sent>
  photo_sent_last: |
    3* my (last|last|latest|most recent) (<pic>|<pic>|upload)
    3* the (last|latest) (<pic>|<pic>|one|thing) <i_sent>
    3* the (<pic>|one|{noun:one}) (i just (sent|uploaded|showed you)|<i_sent> last)
