"""The rules that the simulator expands, the fields that it passes to each, and their validation."""

from collections.abc import Iterable
from dataclasses import dataclass

from slotwise.common.errors import suggest_name
from slotwise.simulate.grammar import Field, Node, RuleReference, Rules, can_terminate, find_references

REQUIRED_RULES = ("like", "dislike", "dont_care", "ask", "chat")  # an act that needs another, undefined rule is skipped
REQUIRED_TASK_RULES = (
    "phrase",
    "statement",
    "answer",
    "question",
    "example",
    "task",
    "intent_object",
)  # for a format 2 ontology

# The entry rules, by the fields that they receive. Every expansion must use a field marked "!", or the text would not
# match its labels.
_RULES_BY_FIELDS = {
    "v! name": """
        like like_plainly want propose short add replace instead retry only relent restate correct as_long_as
        dislike dislike_too refuse retract restate_dislike correct_dislike but_not whether
        brief_like brief_dislike like_all add_all dislike_all in_passing
        exclusive double_negation too_much like_despite dislike_despite others_view former_view own_view short_topic
        remove_like remove_dislike new_item keyword_not keyword_named keyword_frame unlisted_wish undecided_value
        past_mention hypothetical_mention name_mention value_question phrase_question
        shop_for shop_next like_named dislike_named short_named replace_named
        thing topic trait named before after head look keyword this_time
        system_confirm system_confirm_dislike system_suggest system_offer system_answer system_failure""",
    "v! name other!": """
        contrast contrast_replace swap like_both dislike_both compare pair_question remove_keep
        repair_value repair_inline repair_dislike repair_to_like repair_to_dislike""",
    "v! name it!": "photo_like_but photo_like_but_not whether_of",
    "v!": "photo_before photo_just_shown photo_earlier photo_first_row photo_second_row photo_two_back",
    "v! noun": "photo_by_look",
    "v! count!": "photo_row_of",
    "v! noun!": "photo_by_both",
    "name": """
        slot dont_care any_by_name in_any drop reject take_that reject_that not_asking reject_current keep_current
        system_request system_answer_other as_before clear_slot keyword_any unlisted_value
        upload_slot upload_slot_add upload_slot_instead upload_slot_dislike""",
    "name it": "ask",
    "name it!": """
        ask_about photo_like_other photo_like_any photo_like_keep
        photo_slot photo_slot_plainly photo_slot_add photo_slot_instead photo_slot_dislike photo_slot_dislike_too
        photos_slot photos_slot_add photos_slot_instead photos_slot_dislike photos_ask""",
    "name other!": "upload_slot_with upload_slot_with_instead",
    "name it! other!": "photo_slot_with photo_slot_with_instead photo_blend",
    "it!": "photo_like photo_other photo_pass photo_comment photo_missing upload_like",
    "it! other!": "photo_prefer",
    "it! noun!": "photo_like_noun",
    "noun!": "photo_by_noun",
    "noun": """
        photo_sent photo_sent_before photo_sent_first photo_sent_second photo_sent_last photo_only
        photo_1 photo_2 photo_3 photo_4 photo_5 photo_last photo_middle photo_next_to_last photo_left photo_right
        photo_both photo_all photo_first_two photo_last_two""",
    "a! b!": """
        or and list join turnabout beside row photo_pair photo_numbers photo_ordinals
        reset_then view_contrast time_contrast ramble_join keyword_separator""",
    "before! after! head!": "noun_phrase",
    "before! after!": "headless_phrase",
    "": """
        any agree agree_dislike deny deny_and_dislike deny_dislike deny_and_like take_up take_up_instead
        chat shop_chat stall aside domain_aside opener greeting acknowledge praise none_of_these closer excuse it item
        reset undecided hedge decline idiom off_topic ramble unprompted_reply keyword_extra more_images
        system_greeting system_more system_show
        number_1 number_2 number_3 number_4 number_5 ordinal_1 ordinal_2 ordinal_3 ordinal_4 ordinal_5""",
}
# The entry rules that only a format 2 ontology uses.
_TASK_RULES_BY_FIELDS = {
    "v! name": """
        phrase statement fragment answer plain_change slot_change refusal distractor echo subject option choice
        counter_proposal refuse_named addition named_phrase named_statement named_change named_echo clause_statement
        upper_limit upper_phrase upper_statement upper_answer upper_change upper_echo
        lower_limit lower_phrase lower_statement lower_answer lower_change lower_echo
        paraphrased_phrase paraphrased_statement paraphrased_answer paraphrased_value_object
        bare_limit_change count_subject other_service_statement other_service_change system_unavailable system_fact""",
    "v! name noun": "value_object",
    "v! other! name": """
        between_limit between_phrase between_statement between_answer between_change between_echo
        self_correction correction preference comparison too_high too_low others_choice""",
    "name": """
        question named_question clause_question clear slot_waiver non_answer known_subject
        true_phrase true_statement true_answer true_change true_echo
        false_phrase false_statement false_answer false_change false_echo
        choose_earlier choose_later accept_earlier informal_2 informal_6 informal_12 counted_singular
        reason complaint offer_complaint""",
    "name other": "same_phrase same_statement same_answer",
    "name word": "example",
    "v! name before! head! after!": "counted_phrase counted_one",
    "before! after! head!": "uncounted_phrase",
    "a! b!": """
        counted_subject attach_details join_phrases join_fragments join_clauses join_options
        join_echoes join_keywords join_remark two_questions number_tens number_hundreds""",
    "a!": "number_hundred",
    "a! b name": "paraphrase",
    "a! b! name": "subject_pair",
    "v!": """
        revision variation not_other add_task switch_task next_item product_request next_product subject_statement
        time_morning time_afternoon time_evening time_am time_pm
        system_summary system_check system_propose system_alternative system_options system_echo system_done_with""",
    "v! unit!": "amount_with_unit amount_with_symbol",
    "object subject": "task task_for task_next task_bare task_purpose system_offer_intent system_done",
    "n! name": "date_in_days date_in_weeks",
    "n name": "date_in_one_week",
    "weekday!": "date_week_after date_weekday date_coming_weekday date_next_week",
    "weekday month m d ordinal day year": "date_numeric date_of_month date_full date_with_year",
    "h hh mm hour minute next_h next_hour": """
        time_digits time_digits_whole time_24 time_whole time_half time_quarter_past time_quarter_to time_minutes""",
    "": """
        accept refuse_offer refuse_options partly_agree no acknowledge_fact
        accept_intent refuse_intent confirm_all restart finish small_talk
        task_opening task_aside task_opener task_closer date_today date_tomorrow date_after_tomorrow time_noon
        choose_first choose_second choose_third choose_last invented_word intent_object object_noun purpose_object
        purpose_pronoun date_month_end number_one_hundred remark reference_aside
        system_opening system_ack system_general_fact system_prompt""",
}
ENTRY_RULE_FIELDS = {
    rule: fields.split()
    for table in (_RULES_BY_FIELDS, _TASK_RULES_BY_FIELDS)
    for fields, rules in table.items()
    for rule in rules.split()
}


@dataclass(frozen=True)
class NodeReferences:
    node: Node  # kept alive, so that its id stays a valid cache key
    rules: list[str]
    fields: list[str]


class RuleValidator:
    """Validates layers of rules. The layers share most of their nodes, so each node's references are cached."""

    def __init__(self) -> None:
        self.reachable_rules = set(ENTRY_RULE_FIELDS)
        self._reference_cache: dict[int, NodeReferences] = {}

    def validate_rules(self, base: Rules, overrides: Rules, *, implies_value: bool = False) -> None:
        """Raises ValueError unless every entry rule that reaches `overrides` can be expanded with its fields.

        With `implies_value`, the overrides apply to one value, so they may omit `{v}`.
        """
        rules = {**base, **overrides}
        for rule in overrides:
            for name in self._get_references(rules[rule]).rules:
                if name not in rules:
                    raise ValueError(f"the rule {rule!r} uses the unknown rule <{name}>; {suggest_name(name, rules)}")
        for rule in overrides:
            if not can_terminate(RuleReference(rule), rules):
                raise ValueError(f"the rule {rule!r} never terminates; add a non-recursive phrase to it")
        for entry in (rule for rule in rules if rule in ENTRY_RULE_FIELDS):
            reachable = self._find_reachable_rules(entry, rules)
            self.reachable_rules.update(reachable)
            if not overrides.keys().isdisjoint(reachable):
                self._validate_fields(entry, reachable, rules, implies_value)

    def _validate_fields(self, entry: str, reachable: Iterable[str], rules: Rules, implies_value: bool) -> None:
        available = [field.rstrip("!") for field in ENTRY_RULE_FIELDS[entry]]
        for rule in reachable:
            for field in self._get_references(rules[rule]).fields:
                if field not in available:
                    fix = suggest_name(field, available) if available else "remove it"
                    raise ValueError(f"the rule {rule!r} uses {{{field}}}, which is not a field of {entry!r}; {fix}")
        for field in (field[:-1] for field in ENTRY_RULE_FIELDS[entry] if field.endswith("!")):
            if not (implies_value and field == "v") and can_terminate(RuleReference(entry), rules, field):
                raise ValueError(f"a phrase of the rule {entry!r} can omit {{{field}}}; put it in every phrase")

    def _find_reachable_rules(self, entry: str, rules: Rules) -> list[str]:
        visited: dict[str, None] = {}  # ordered, so that the first error is deterministic
        stack = [entry]
        while stack:
            if (rule := stack.pop()) not in visited:
                visited[rule] = None
                stack += self._get_references(rules[rule]).rules
        return list(visited)

    def _get_references(self, node: Node) -> NodeReferences:
        if id(node) not in self._reference_cache:
            references = list(find_references(node))
            rules = sorted({reference.name for reference in references if isinstance(reference, RuleReference)})
            fields = sorted({reference.name for reference in references if isinstance(reference, Field)})
            self._reference_cache[id(node)] = NodeReferences(node, rules, fields)
        return self._reference_cache[id(node)]
