# Fallbacks for the rules that a language does not define.
language: any
rules:
  slot: "{name}"
  thing: "{v}"
  topic: "{v}"
  trait: "{v}"
  short: <topic>
  short_topic: <topic>
  named: "{name} {v}"
  it: ()
  item: ()
  or: "{a} / {b}"
  and: "{a}, {b}"
  list: "{a}, {b}"
  join: "{a}. {b}"
  turnabout: <join>
  beside: <list>
  row: <list>
  system_greeting: ()
  system_more: ()
  system_show: ()
  system_request: <slot>?
  system_confirm: <topic>?
  system_confirm_dislike: ✗ <topic>?
  system_suggest: <topic>.
  system_offer: <topic>.
  system_answer: <topic>.
  system_answer_other: <slot>.
  system_failure: ✗ <topic>.
