"""The indices of the model's features and outputs. They are stored in bundles, so append and never reorder."""

from enum import IntEnum, auto

from slotwise.models.image_features import POSITION_SCORE_COUNT

Features = dict[int, float]  # the nonzero ones, with their weights
MAX_SPAN_TOKENS = 20
# What a turn can do with a candidate value. OFFER: the system's text names it, in a turn that has no acts.
LIKE, DISLIKE, OFFER, REMOVE = range(OPERATION_COUNT := 4)
SPAN_OPERATION_COUNT = 3
# What a turn can do without a value. ACTIVE is for a service or an intent, and RESET for the whole state.
ACTIVE, DONT_CARE, CLEAR, RESET = range(GATE_COUNT := 4)
# How a token points to a candidate, after text.subwords' EXACT and FUZZY: it is the candidate's own mention, has the
# same parsed value, is one of its tokens, or names its service or what its image shows.
ANCHOR, PARSED, SHARED, CUE = range(2, MATCH_KIND_COUNT := 6)
MAX_SERVICE_RANK = 4


class _Index(IntEnum):
    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count


class TokenFeature(_Index):
    """Added to a token's embedding. The tokens of a name have the features of its query."""

    USER = auto()
    SYSTEM = auto()
    ALTERNATIVE = auto()  # a less probable speech hypothesis
    CAPITALIZED = auto()
    NUMBER_MENTION = auto()
    DATE_MENTION = auto()
    TIME_MENTION = auto()
    EXACT_MATCH = auto()
    FUZZY_MATCH = auto()
    DONT_CARE_PHRASE = auto()
    UNCERTAINTY = auto()
    NAME_START = auto()
    DESCRIPTION = auto()

    TURN = auto()
    HAS_ACTS = auto()
    HAS_USER_IMAGE = auto()
    HAS_SYSTEM_IMAGE = auto()
    HAS_EARLIER_IMAGE = auto()

    SERVICE = auto()
    WAS_ACTIVE = auto()
    WAS_DISCUSSED = auto()
    IS_IN_ACTS = auto()
    INTENT = auto()
    WAS_LAST_INTENT = auto()
    IS_OFFERED_INTENT = auto()

    CATEGORICAL = auto()
    TEXT = auto()
    INTEGER = auto()
    NUMBER = auto()
    DATE = auto()
    TIME = auto()
    BOOLEAN = auto()
    RANGE = auto()
    MULTI = auto()
    HAS_LIKE = auto()
    HAS_DISLIKE = auto()
    IS_DONT_CARE = auto()
    REQUEST = auto()  # this and the next four: the system's acts for the slot
    CONFIRM = auto()
    CONFIRM_DISLIKE = auto()
    INFORM = auto()
    OFFER = auto()
    HAS_NEW_OFFER = auto()  # the latest value that the system named is not the liked one
    WAS_REQUIRED = auto()  # by the service's last intent
    WAS_OPTIONAL = auto()
    IS_MATCHED = auto()  # the user named one of its listed values
    IS_NAMED = auto()
    SERVICE_RANK = auto()  # the first of MAX_SERVICE_RANK, which tie a service's names together


class CandidateFeature(_Index):
    LISTED = auto()
    TRUE = auto()
    FALSE = auto()
    LIKED = auto()
    DISLIKED = auto()
    USER_EXACT = auto()  # this and the next five: the strongest match of each kind in the user's words
    USER_FUZZY = auto()
    USER_ANCHOR = auto()
    USER_PARSED = auto()
    USER_SHARED = auto()
    USER_CUE = auto()
    SYSTEM_MATCH = auto()
    ALTERNATIVE_MATCH = auto()

    CONFIRM = auto()  # this and the next three: the act that names it in this turn
    CONFIRM_DISLIKE = auto()
    INFORM = auto()
    OFFER = auto()
    EARLIER_OFFER = auto()
    LATEST_OFFER = auto()  # in the slot's latest set of offers
    LATEST_OF_SERVICE = auto()
    ONLY = auto()  # this and the next six: its position in that set
    FIRST = auto()
    SECOND = auto()
    THIRD = auto()
    LAST = auto()
    LOWEST = auto()
    HIGHEST = auto()

    MENTION = auto()
    OTHER_READING = auto()
    AFTERNOON = auto()
    IS_NEAR = auto()  # a time within a few hours of the liked or offered one
    HAS_UNIT = auto()
    AS_LOWER = auto()
    AS_UPPER = auto()
    AS_RANGE = auto()
    BOUND_AGREES = auto()
    BOUND_DIFFERS = auto()
    IS_PART = auto()  # of a longer mention
    HAS_OTHER_TYPE = auto()
    LAST_MENTION = auto()

    OTHER_STATE = auto()
    OTHER_OFFER = auto()
    SAME_SERVICE = auto()
    PREVIOUS_SERVICE = auto()
    SAME_NAME = auto()
    NAME_SIMILARITY = auto()
    DESCRIPTION_SIMILARITY = auto()
    MOST_SIMILAR = auto()
    SAME_TYPE = auto()

    REQUESTABLE = auto()
    IMAGE = auto()
    IMAGE_PROBABILITY = auto()
    IMAGE_POSITION = auto()  # the first of POSITION_SCORE_COUNT


TOKEN_FEATURE_COUNT = TokenFeature.SERVICE_RANK + MAX_SERVICE_RANK
CANDIDATE_FEATURE_COUNT = CandidateFeature.IMAGE_POSITION + POSITION_SCORE_COUNT
