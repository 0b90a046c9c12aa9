"""Labels the turns of one dialogue by rule. A state that depends on an unknown product is not labeled."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import NOT_MENTIONED, SlotValue
from slotwise.dialogue.updates import Operation, StateUpdate, apply_updates
from slotwise.formats.corpus import WarningCounts
from slotwise.formats.mmd.mentions import Mention, MentionFinder, MentionType
from slotwise.formats.mmd.parser import (
    LATEST_PAGE,
    PREVIOUS_PAGE,
    ParsedUtterance,
    ProductReference,
    UserAct,
    parse_utterance,
)

# Question types that name values without liking them, as in "Will it go with black shoes?"
READ_ONLY_TYPES = ("ask_attribute", "suited_for", "go_with", "celebrity", "show_orientation", "sort_results", "buy")
# Question types that like a product, even if the text has no reference to it.
PRODUCT_LIKE_TYPES = ("show_similar_to", "like_n_show_result", "like_earlier_show_result")

Attributes = Mapping[str, str]  # of one product; empty if the product is unknown


class TurnLabels(NamedTuple):
    state: dict[str, SlotValue] | None  # None while a part of it is unknown
    requested: list[str]


class StateLabeler:
    def __init__(self, ontology: Ontology, mention_finder: MentionFinder, warnings: WarningCounts) -> None:
        self._ontology, self._mention_finder, self._warnings = ontology, mention_finder, warnings
        self._state: dict[str, SlotValue] = {}
        self._slots_with_unknown_likes: set[str] = set()
        self._slots_with_unknown_dislikes: set[str] = set()
        self._pages: list[Sequence[Attributes]] = []
        self._user_products: Sequence[Attributes] = ()  # of the images in the current utterance
        self._question_type = ""
        self._requested: list[str] = []

    def add_results(self, products: Sequence[Attributes]) -> None:
        # The answer to `show_orientation` has views of one product. "The 3rd" still refers to the page before it.
        if products and self._question_type != "show_orientation":
            self._pages.append(products)

    def label_turn(
        self, text: str, question_type: str, user_products: Sequence[Attributes], *, is_repeat: bool = False
    ) -> TurnLabels:
        """`is_repeat` marks a question that inherits the previous turn's requests, such as "And the 2nd one?"."""
        mentions = self._mention_finder.find_mentions(text)
        self._question_type, self._user_products = question_type, user_products
        if question_type in READ_ONLY_TYPES:
            self._like_entities(mentions)
        else:
            page = PREVIOUS_PAGE if "earlier" in question_type else LATEST_PAGE
            parsed = parse_utterance(mentions, self._ontology.slots, default_page=page, has_image=bool(user_products))
            if not parsed.references and (user_products or question_type in PRODUCT_LIKE_TYPES):
                parsed.liked_products.append(ProductReference(page=page))
            self._apply_utterance(parsed)
        requested = self._find_requested_slots(mentions) or (self._requested if is_repeat else [])
        self._requested = requested if question_type == "ask_attribute" else []
        if self._slots_with_unknown_likes or self._slots_with_unknown_dislikes:
            self._warnings["turns whose state depends on an unknown product, left unlabelled"] += 1
            return TurnLabels(None, self._requested)
        return TurnLabels(self._state, self._requested)

    def _find_requested_slots(self, mentions: list[Mention]) -> list[str]:
        attributes = (mention for mention in mentions if mention.type is MentionType.ATTRIBUTE)
        names = dict.fromkeys(referent.slot for mention in attributes for referent in mention.referents)
        return [name for name in names if name in self._ontology.requestable]

    def _like_entities(self, mentions: list[Mention]) -> None:
        for mention in mentions:
            for slot, value in mention.referents:
                if mention.type is MentionType.VALUE and self._ontology.slots[slot].entity:
                    self._like_value(slot, value, replace=False)

    def _apply_utterance(self, parsed: ParsedUtterance) -> None:
        self._warnings["words that are values of several slots, not labelled"] += parsed.ambiguous_value_count
        named_slots = {act.slot for act in parsed.acts}
        self._like_products(parsed.liked_products, [slot for slot in self._ontology.slots if slot not in named_slots])
        liked_slots: set[str] = set()
        for act in parsed.acts:
            if act.operation == "like":
                replace = parsed.replaces_likes and act.slot not in liked_slots
                self._like_value(act.slot, self._resolve_value(act), replace=replace)
                liked_slots.add(act.slot)
            elif act.operation == "dislike":
                self._dislike_value(act.slot, self._resolve_value(act))
            elif act.operation == "differ":
                self._dislike_current_value(act.slot, next(iter(parsed.liked_products or parsed.references), None))
            elif act.operation == "dont_care":
                self._update_state(StateUpdate(act.slot, Operation.DONT_CARE))
                self._slots_with_unknown_likes.discard(act.slot)
                self._slots_with_unknown_dislikes.discard(act.slot)
            elif not any(other.slot == act.slot and other.operation != "mention" for other in parsed.acts):
                self._warnings["slots named without a value that the ontology has, left unchanged"] += 1

    def _like_products(self, references: list[ProductReference], slots: list[str]) -> None:
        for index, product in enumerate(map(self._resolve_product, references)):
            for slot in slots:
                if slot in product or not product:
                    self._like_value(slot, product.get(slot), replace=index == 0)
                else:  # such as the length of shoes
                    self._warnings["slots that a liked product has no value for, left unchanged"] += 1

    def _dislike_current_value(self, slot: str, reference: ProductReference | None) -> None:
        """Dislikes the value of the `reference` product or, without one, the values that `slot` likes."""
        if reference is not None:
            self._dislike_value(slot, self._resolve_product(reference).get(slot))
        elif slot in self._slots_with_unknown_likes:
            self._dislike_value(slot, None)
        else:
            for value in self._state.get(slot, NOT_MENTIONED).like:
                self._dislike_value(slot, value)

    def _like_value(self, slot: str, value: str | None, *, replace: bool) -> None:
        """`value` is None if it is unknown. `replace` discards the previous likes of a `multi` slot."""
        if value is None:
            self._slots_with_unknown_likes.add(slot)
            if self._state.get(slot, NOT_MENTIONED).dislike:  # the unknown value may be one of these
                self._slots_with_unknown_dislikes.add(slot)
        elif replace or not self._ontology.slots[slot].multi:
            self._update_state(StateUpdate(slot, Operation.CLEAR_LIKES), StateUpdate(slot, Operation.LIKE, value))
            self._slots_with_unknown_likes.discard(slot)
        else:
            self._update_state(StateUpdate(slot, Operation.LIKE, value))

    def _dislike_value(self, slot: str, value: str | None) -> None:
        if value is None:
            self._slots_with_unknown_likes.add(slot)
            self._slots_with_unknown_dislikes.add(slot)
        else:
            self._update_state(StateUpdate(slot, Operation.DISLIKE, value))

    def _update_state(self, *updates: StateUpdate) -> None:
        self._state = apply_updates(self._state, updates, self._ontology)

    def _resolve_value(self, act: UserAct) -> str | None:
        if isinstance(act.source, ProductReference):
            return self._resolve_product(act.source).get(act.slot)
        return act.source

    def _resolve_product(self, reference: ProductReference) -> Attributes:
        if reference.result_index is None and self._user_products:
            return self._user_products[0] if len(self._user_products) == 1 else {}
        if reference.page == PREVIOUS_PAGE and len(self._pages) > 2:
            self._warnings["references to earlier results, taken to mean the page before the latest"] += 1
        try:
            page = self._pages[reference.page]
            [product] = page if reference.result_index is None else [page[reference.result_index]]
        except (IndexError, ValueError):
            self._warnings["references that match no single image, taken as an unknown product"] += 1
            return {}
        return product
