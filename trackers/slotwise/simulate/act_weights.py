"""The groups of text acts that a turn samples from, and the weight of each generator in them."""

from slotwise.simulate import distractor_acts, human_acts, indirect_acts, revision_acts, user_acts
from slotwise.simulate.state import ActGenerator, repeat_by_weight

# A generator with preconditions is often rejected, so its frequency is lower than its weight.
UPDATE_ACTS: list[ActGenerator] = repeat_by_weight(
    {
        user_acts.generate_like: 18,
        user_acts.generate_describe: 8,
        user_acts.generate_value_list: 10,
        user_acts.generate_add: 22,
        user_acts.generate_replace: 24,
        user_acts.generate_narrow: 12,
        user_acts.generate_dislike: 12,
        user_acts.generate_two_slot_dislike: 1,
        user_acts.generate_flip_to_dislike: 5,
        user_acts.generate_flip_to_like: 4,
        user_acts.generate_contrast: 4,
        user_acts.generate_brief_contrast: 24,
        user_acts.generate_two_slot_contrast: 6,
        user_acts.generate_like_with_dislike: 1,
        user_acts.generate_like_with_dont_care: 1,
        user_acts.generate_dont_care: 11,
        user_acts.generate_leave_dont_care: 12,
        user_acts.generate_restate: 2,
        revision_acts.generate_self_correction: 9,
        revision_acts.generate_description_correction: 2,
        revision_acts.generate_dislike_correction: 3,
        revision_acts.generate_clear: 9,
        revision_acts.generate_remove_like: 9,
        revision_acts.generate_remove_dislike: 2,
        indirect_acts.generate_comparison: 10,
        indirect_acts.generate_exclusive: 6,
        indirect_acts.generate_double_negation: 6,
        indirect_acts.generate_too_much: 10,
        indirect_acts.generate_concession: 7,
        indirect_acts.generate_background_and_like: 10,
        indirect_acts.generate_keywords: 8,
        distractor_acts.generate_unlisted: 6,
        distractor_acts.generate_unlisted_description: 2,
    }
)
SEARCH_ACTS: list[ActGenerator] = repeat_by_weight(
    {
        user_acts.generate_like: 14,
        user_acts.generate_describe: 14,
        user_acts.generate_value_list: 3,
        user_acts.generate_dislike: 4,
        user_acts.generate_contrast: 1,
        user_acts.generate_brief_contrast: 7,
        user_acts.generate_two_slot_contrast: 3,
        user_acts.generate_like_with_dislike: 1,
        user_acts.generate_like_with_dont_care: 1,
        user_acts.generate_dont_care: 1,
        revision_acts.generate_self_correction: 3,
        revision_acts.generate_description_correction: 1,
        revision_acts.generate_dislike_correction: 1,
        indirect_acts.generate_comparison: 3,
        indirect_acts.generate_exclusive: 2,
        indirect_acts.generate_double_negation: 2,
        indirect_acts.generate_concession: 2,
        indirect_acts.generate_background_and_like: 3,
        indirect_acts.generate_keywords: 7,
        distractor_acts.generate_unlisted: 2,
        distractor_acts.generate_unlisted_description: 1,
    }
)
FOLLOW_UP_ACTS: list[ActGenerator] = repeat_by_weight(
    {
        user_acts.generate_like: 9,
        user_acts.generate_add: 4,
        user_acts.generate_replace: 4,
        user_acts.generate_dislike: 6,
        user_acts.generate_flip_to_dislike: 1,
        user_acts.generate_dont_care: 5,
        user_acts.generate_request: 7,
        user_acts.generate_ask_entity: 1,
        revision_acts.generate_self_correction: 1,
        revision_acts.generate_clear: 1,
        revision_acts.generate_remove_like: 1,
        indirect_acts.generate_comparison: 1,
        indirect_acts.generate_exclusive: 1,
        indirect_acts.generate_double_negation: 1,
        indirect_acts.generate_concession: 1,
    }
)
# After "more like this", an additive like ("red too") would be ambiguous about the likes that it adds to.
SIMILARITY_FOLLOW_UP_ACTS: list[ActGenerator] = repeat_by_weight(
    {
        user_acts.generate_replace: 3,
        user_acts.generate_dislike: 2,
        user_acts.generate_dont_care: 3,
        user_acts.generate_request: 8,
    }
)
INQUIRY_ACTS: list[ActGenerator] = repeat_by_weight(
    {user_acts.generate_ask_entity: 3, user_acts.generate_request: 4, user_acts.generate_ask_whether: 4}
)
BROWSING_ACTS: list[ActGenerator] = repeat_by_weight(
    {user_acts.generate_chat: 1, user_acts.generate_shopping_chat: 1, user_acts.generate_request: 2}
)
SHOPPING_ACTS = repeat_by_weight(
    {user_acts.generate_product_search: 3, user_acts.generate_product_search_with_adjective: 1}
)
CURRENT_ENTITY_ACTS = [user_acts.generate_reject_current, user_acts.generate_keep_current]
HUMAN_ACTS: list[ActGenerator] = repeat_by_weight(
    {human_acts.generate_human_chat: 6, human_acts.generate_human_prefix: 1, human_acts.generate_human_like: 4}
)
RESTART_ACTS: list[ActGenerator] = [revision_acts.generate_restart, revision_acts.generate_new_item]
CHAT_ACTS: list[ActGenerator] = repeat_by_weight(
    {
        user_acts.generate_chat: 5,
        user_acts.generate_in_passing: 2,
        distractor_acts.generate_mention: 6,
        distractor_acts.generate_value_question: 4,
        distractor_acts.generate_off_topic: 4,
        distractor_acts.generate_idiom: 3,
        distractor_acts.generate_unprompted_reply: 2,
    }
)
