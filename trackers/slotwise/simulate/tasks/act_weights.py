"""The sampling weights of the user acts of a task that need no particular system act."""

from slotwise.simulate.state import repeat_by_weight
from slotwise.simulate.tasks import comparison_acts, intent_acts, neutral_acts, reset_acts, value_acts
from slotwise.simulate.user_acts import generate_request

# A generator with preconditions is often rejected, so its frequency is lower than its weight.
OPENING_ACTS = repeat_by_weight(
    {
        intent_acts.generate_task: 34,
        intent_acts.generate_two_tasks: 3,
        neutral_acts.generate_opening: 3,
        neutral_acts.generate_distractor: 2,
    }
)
FREE_ACTS = repeat_by_weight(
    {
        value_acts.generate_inform: 22,
        value_acts.generate_change: 22,
        value_acts.generate_limit: 16,
        value_acts.generate_preference: 22,
        intent_acts.generate_new_service: 26,
        intent_acts.generate_return: 14,
        intent_acts.generate_named_service: 3,
        intent_acts.generate_new_intent: 4,
        reset_acts.generate_new_item: 22,
        value_acts.generate_earlier_acceptance: 90,
        value_acts.generate_addition: 4,
        value_acts.generate_refusal: 4,
        value_acts.generate_dont_care: 4,
        reset_acts.generate_clear: 7,
        reset_acts.generate_restart: 7,
        neutral_acts.generate_distractor: 14,
        neutral_acts.generate_small_talk: 3,
        comparison_acts.generate_comparison: 5,
        comparison_acts.generate_excess: 10,
        comparison_acts.generate_bare_limit_change: 22,
        comparison_acts.generate_complaint: 5,
        comparison_acts.generate_third_party: 6,
        comparison_acts.generate_value_after_distractor: 5,
        comparison_acts.generate_double_change: 8,
        generate_request: 7,
    }
)
FOLLOW_UP_ACTS = repeat_by_weight(
    {
        value_acts.generate_inform: 10,
        value_acts.generate_change: 3,
        value_acts.generate_limit: 3,
        value_acts.generate_preference: 4,
        value_acts.generate_dont_care: 2,
        value_acts.generate_refusal: 1,
        reset_acts.generate_clear: 1,
        neutral_acts.generate_distractor: 4,
        generate_request: 3,
    }
)
