"""A small shop assistant: it answers a state with matching products and the question that best divides them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from slotwise.data.search import Catalog, SearchResult
from slotwise.dialogue.canonicalize import canonicalize_value
from slotwise.dialogue.conversation import TurnFields
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import State
from slotwise.interactive.session import format_value

SHOWN_PRODUCT_COUNT = 4
MAX_OPTIONS = 6
GREETING = "Hello! What are you looking for?"


@dataclass(frozen=True)
class ShownProduct:
    product_id: str
    name: str
    attributes: dict[str, tuple[str, ...]]


@dataclass(frozen=True)
class SystemTurn:
    """What the next turn needs of a reply. It names no file, so a page can hold it and send it back."""

    products: tuple[ShownProduct, ...] = ()  # the latest that were shown
    shows_products: bool = False  # whether this reply shows them
    question_slot: str | None = None


@dataclass(frozen=True)
class Option:
    """An answer to the question."""

    value: str
    label: str
    product_count: int


@dataclass(frozen=True)
class Reply:
    text: str
    system_turn: SystemTurn
    images: Sequence[Path | None] = ()  # for each product that it shows
    options: Sequence[Option] = ()


class ShopAssistant:
    """Holds no dialogue. `ontology` is the tracker's, which may differ from the catalog's."""

    def __init__(self, catalog: Catalog, ontology: Ontology) -> None:
        self._catalog, self._ontology = catalog, ontology

    def start_dialogue(self) -> Reply:
        return self._show_products(GREETING, self._catalog.search({}, SHOWN_PRODUCT_COUNT))

    def compose_reply(self, state: State, previous_state: State, previous: SystemTurn) -> Reply:
        sentences = [*_describe_unresolved(state), *self._answer_requests(state, previous.products)]
        if state.requested and previous.products and state.to_dict() == previous_state.to_dict():
            return Reply(" ".join(sentences), SystemTurn(previous.products))
        result = self._catalog.search(state, SHOWN_PRODUCT_COUNT)
        sentences += _describe_result(result)
        # A question that the user has just ignored is not repeated.
        excluded = [s for s in self._catalog.ontology.slots if s == previous.question_slot or s not in state]
        if not (slot := self._catalog.suggest_slot(state, exclude=excluded)):
            return self._show_products(" ".join(sentences), result)
        options = [
            Option(value, format_value(value, self._catalog.ontology.slots[slot]), count)
            for value, count in self._catalog.count_values(state, slot).items()
            if canonicalize_value(value, slot, self._ontology) and value not in state[slot].dislike
        ]
        text = " ".join([*sentences, self._format_question(slot)])
        return self._show_products(text, result, slot, options[:MAX_OPTIONS])

    def build_turn_fields(self, system_turn: SystemTurn) -> TurnFields:
        """Returns the system's part of the next turn. Products have known attributes, so no pixels are sent.

        The text omits the reply's counts, prices and quotes, which the tracker could take for offers.
        """
        fields, sentences = TurnFields(), []
        if system_turn.shows_products:
            sentences.append("How about these?")
            fields["system_images"] = [
                {"product_id": product.product_id, "attributes": self._select_visual_attributes(product.attributes)}
                for product in system_turn.products
            ]
        if (slot := system_turn.question_slot) in self._ontology.slots:
            fields["system_acts"] = [{"act": "request", "slot": slot}]
            sentences.append(self._format_question(slot))
        if sentences and self._ontology.language == "en":
            fields["system"] = " ".join(sentences)
        return fields

    def format_reply(self, reply: Reply) -> Iterator[str]:
        """Yields the lines of `reply` for a terminal."""
        yield f"shop: {reply.text}"
        for number, product in enumerate(reply.system_turn.products if reply.system_turn.shows_products else (), 1):
            yield f"  {number}. {': '.join(filter(None, (product.name, self.format_attributes(product))))}"

    def format_attributes(self, product: ShownProduct) -> str:
        """Omits the name of a slot that an image shows, or that has a unit."""
        slots, texts = self._catalog.ontology.slots, {}
        for name in product.attributes.keys() & slots.keys():
            is_clear = name in self._catalog.ontology.visual_slots or slots[name].unit
            texts[name] = f"{'' if is_clear else f'{_format_name(name)} '}{self._format_values(product, name)}"
        return ", ".join(texts[name] for name in slots if name in texts)

    def _show_products(
        self, text: str, result: SearchResult, question_slot: str | None = None, options: Sequence[Option] = ()
    ) -> Reply:
        products = tuple(ShownProduct(match.product_id, match.name, match.attributes) for match in result.products)
        system_turn = SystemTurn(products, bool(products), question_slot)
        return Reply(text, system_turn, [match.image for match in result.products], options)

    def _select_visual_attributes(self, attributes: Mapping[str, Sequence[str]]) -> dict[str, str]:
        slots = ((self._ontology.slot_names.find(name), values) for name, values in attributes.items())
        return {slot: values[0] for slot, values in slots if slot and values and slot in self._ontology.visual_slots}

    def _format_question(self, slot: str) -> str:
        match self._ontology.slots[slot].type:
            case "categorical" | "text":
                return f"Which {_format_name(slot)} would you like?"
            case "boolean":
                return f"Do you want {_format_name(slot)}?"
        return f"What {_format_name(slot)} do you have in mind?"

    def _format_values(self, product: ShownProduct, slot: str) -> str:
        return " and ".join(format_value(one, self._catalog.ontology.slots[slot]) for one in product.attributes[slot])

    def _answer_requests(self, state: State, products: Sequence[ShownProduct]) -> Iterator[str]:
        """Answers for the products that the turn refers to, or else for all of `products`."""
        referenced_ids = {evidence.get("product_id") for evidence in state.referenced} - {None}
        numbered = [
            (n, one) for n, one in enumerate(products, 1) if one.product_id in referenced_ids or not referenced_ids
        ]
        for name in state.requested:
            slot = self._catalog.ontology.slot_names.find(name)
            answers = [
                f"{self._format_values(product, slot)} for {product.name or f'number {number}'}"
                for number, product in numbered
                if slot and slot in product.attributes
            ]
            if answers:
                yield f"The {_format_name(name)} is {', '.join(answers)}."
            else:
                yield f"I cannot tell you the {_format_name(name)}."


def _format_name(slot: str) -> str:
    return slot.replace("_", " ").replace("-", " ")


def _describe_unresolved(state: State) -> Iterator[str]:
    if state.unresolved:
        items = (f"“{item['text']}”" if "text" in item else "your image" for item in state.unresolved)
        yield f"Sorry, I did not understand {' or '.join(dict.fromkeys(items))}."


def _describe_result(result: SearchResult) -> Iterator[str]:
    if result.ignored:
        yield f"I cannot search by {' or '.join(map(_format_name, result.ignored))}."
    relaxed = " or ".join(map(_format_name, result.relaxed))
    if not result.products:
        yield "No other product matches." if result.match_count else "No product matches."
    elif relaxed:
        has_match = any(not product.relaxed for product in result.products)
        opening = (
            "These are the closest" if result.match_count else "No product matches all of that. These are the closest"
        )
        yield f"{opening}; {'some' if has_match else 'they'} differ in {relaxed}."
    else:
        yield "1 product matches." if result.match_count == 1 else f"{result.match_count:,} products match."
