"""Typing errors, for simulated dialogues and for training."""

import re
from random import Random

KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
LONG_WORD = re.compile(r"[a-z]{5,}")  # one wrong letter in a shorter word often makes another word


def insert_typo(word: str, rng: Random) -> str:
    """Returns a `LONG_WORD` with one letter omitted, swapped with the next, doubled, or replaced by an adjacent key."""
    index = rng.randrange(1, len(word) - 1)
    letter, following = word[index], word[index + 1]
    key_index = KEYBOARD.index(letter)
    adjacent = rng.choice(KEYBOARD[max(key_index - 1, 0) : key_index + 2].strip().replace(letter, ""))
    middle = rng.choice((following, following + letter, letter * 2 + following, adjacent + following))
    return word[:index] + middle + word[index + 2 :]
