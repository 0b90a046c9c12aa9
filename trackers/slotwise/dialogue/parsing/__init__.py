"""Finds numbers, dates and times in text, and converts them to canonical strings.

`tokens` normalizes a text. `numbers`, `times`, `dates` and `chinese` define the `rules` that match its tokens. `ranges`
joins and bounds the matches, and `mentions` runs these steps.
"""

from slotwise.dialogue.parsing.mentions import Mention, find_mentions, parse_value

__all__ = ["Mention", "find_mentions", "parse_value"]
