"""The simulation loop: each turn samples a system act and user acts, and applies their state updates."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain
from random import Random
from typing import Any

from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import NOT_MENTIONED, SlotValue
from slotwise.dialogue.turns import Dialogue, System, Turn, User
from slotwise.dialogue.updates import StateUpdate, apply_updates
from slotwise.simulate import act_weights, image_acts, system_acts, user_acts
from slotwise.simulate.acts import SystemAct, UserAct
from slotwise.simulate.evidence import label_evidence, label_referenced_images
from slotwise.simulate.image_pool import ImagePool
from slotwise.simulate.noise import NoisyText, TextNoiser
from slotwise.simulate.realizer import NotApplicableError, SurfaceRealizer
from slotwise.simulate.reply_acts import REPLY_POLICIES
from slotwise.simulate.state import ActGenerator, SimulationState, repeat_by_weight
from slotwise.simulate.templates import TemplateSet

TURN_COUNT_RANGE = (3, 8)  # the minimum and maximum turn count of a dialogue
TASKS = repeat_by_weight({"search": 3, "inquiry": 1, "mixed": 2})
INQUIRY_RATES = {"search": 0.15, "inquiry": 0.65, "mixed": 0.35}  # by task, of the user acts that are not replies
FIRST_TURN_IMAGE_RATE, IMAGE_RATE = 0.31, 0.64  # of first turns, and of later turns
MISSING_IMAGE_RATE = 0.075  # of the text turns before the first image
SHOPPING_RATES = {"opening": 0.6, "show": 0.25, "answer": 0.25, "anything_else": 0.25}  # of text turns, by system act
BROWSING_RATE = 0.5  # of the text turns after images were shown: these only chat or request
FOLLOW_UP_RATES = (0.14, 0.05, 0)  # the probability of another user act after the first, second and third
ASIDE_RATE, RAMBLE_RATE, OPENER_RATE, CLOSER_RATE = 0.04, 0.05, 0.12, 0.07
FIRST_TURN_CHAT_RATE, CHAT_RATE = 0.12, 0.2  # of the text turns that are not replies
HUMAN_TEXT_RATE = 0.18  # of the text turns, if the templates have human text
RESTART_RATE = 0.04  # of the text turns that have a state to clear
YES_NO_SYSTEM_ACTS = ("confirm", "confirm_dislike", "suggest")  # after these, even "ok" means yes
# No further act follows these.
TERMINAL_USER_ACTS = ("chat", "in_passing", "wish_in_passing", "missing_photo", "restart", "restart_task", "new_item")
LARGE_SLOT_SIZE = 12  # a slot with more values needs more examples, though not in proportion


class DialogueSimulator:
    def __init__(self, ontology: Ontology, templates: TemplateSet, image_pool: ImagePool, rng: Random) -> None:
        self._ontology, self._image_pool, self._rng = ontology, image_pool, rng
        self._realizer = SurfaceRealizer(ontology, templates, rng)
        self._noiser = TextNoiser(templates, self._realizer.lexicon, rng)
        self._weighted_slots = weight_slots(ontology)

    def generate_dialogue(self, dialogue_id: str) -> Dialogue:
        state = SimulationState(self._ontology, self._realizer, self._image_pool, self._rng, self._weighted_slots)
        state.can_restart = True
        task = state.sample_one(TASKS)
        turn_count = self._rng.randint(*TURN_COUNT_RANGE)
        return Dialogue(id=dialogue_id, turns=[self._generate_turn(state, task) for _ in range(turn_count)])

    def _generate_turn(self, state: SimulationState, task: str) -> Turn:
        acts, utterance = self._sample_exchange(state, task)
        next_state = apply_updates(state.dialogue_state, _collect_updates(acts), self._ontology)
        turn = Turn.model_validate(self._label_turn(state, next_state, acts, utterance))
        _advance_turn(state, next_state, acts)
        return turn

    def _sample_exchange(self, state: SimulationState, task: str) -> tuple[list[UserAct], NoisyText]:
        """Sets `state.system_act`, and returns the user's acts and utterance."""
        image_rate = IMAGE_RATE if state.turn_index else FIRST_TURN_IMAGE_RATE
        is_image_turn = bool(state.image_pool.images) and state.sample_bool(image_rate)
        self._realizer.start_utterance()
        state.system_act = sample_system_act(state, is_image_turn)
        self._realizer.start_utterance()
        acts = sample_user_acts(state, task, is_image_turn)
        return acts, self._noiser.add_noise(realize_utterance(state, acts))

    def _label_turn(
        self, state: SimulationState, next_state: dict[str, SlotValue], acts: Sequence[UserAct], utterance: NoisyText
    ) -> dict[str, Any]:
        """Returns the fields of a `Turn`."""
        return {
            "system": System(
                text=self._format_system_text(state),
                acts=system_acts.to_dataset_acts(state.system_act),
                images=[image.input for image in state.current_row],
            ),
            "user": User(text=utterance.text, images=[image.input for image in acts[0].uploads]),
            "type": _label_type(acts),
            "state": next_state,
            "requested": state.requested,
            "evidence": label_evidence(state, next_state, acts, utterance, self._ontology),
            "referenced": label_referenced_images(acts),
        }

    def _format_system_text(self, state: SimulationState) -> str:
        return self._noiser.format_system_text(state.system_act.text)


def weight_slots(ontology: Ontology) -> list[str]:
    """Returns each slot, repeated by its sampling weight."""
    slots = ontology.slots.items()
    return repeat_by_weight({n: 3 if len(s.values) > LARGE_SLOT_SIZE and not s.entity else 2 for n, s in slots})


def _label_type(acts: Sequence[UserAct]) -> str:
    """A turn with an unlisted value always has "unlisted" in its type."""
    if len(acts) == 1 or acts[0].referenced:
        return acts[0].type
    return "mixed_unlisted" if any("unlisted" in act.type for act in acts) else "mixed"


def _collect_updates(acts: Sequence[UserAct]) -> list[StateUpdate]:
    """Returns the updates of an utterance. A slot's explicit updates override its implied ones."""
    updates_by_slot: dict[str, list[StateUpdate]] = {}
    for act in acts:
        updates_by_slot |= act.implied_updates
    for act in acts:
        updates_by_slot |= act.updates
    return list(chain.from_iterable(updates_by_slot.values()))


def _advance_turn(state: SimulationState, next_state: dict[str, SlotValue], acts: Sequence[UserAct]) -> None:
    state.latest_entities |= {slot: value for slot, value in state.system_act.values.items() if state.is_entity(slot)}
    for act in acts:
        for slot in act.updates:
            if state.is_entity(slot) and (likes := next_state.get(slot, NOT_MENTIONED).like):
                state.latest_entities[slot] = likes[-1]
    if state.current_row:
        state.previous_rows.append(state.current_row)
    state.previous_uploads += acts[0].uploads
    state.dialogue_state = next_state
    state.used_slots = set()
    state.turn_index += 1


def sample_system_act(
    state: SimulationState,
    is_image_turn: bool,
    text_turn_acts: Sequence[Callable[[SimulationState], SystemAct]] = system_acts.TEXT_TURN_ACTS,
) -> SystemAct:
    try:
        if state.turn_index == 0:
            if state.sample_bool(0.08):
                return system_acts.generate_request(state)
            return system_acts.generate_opening(state)
        if state.image_pool.images and state.sample_bool(0.85 if is_image_turn else 0.5):
            return system_acts.generate_show(state)
        if state.requested and state.sample_bool(0.8):
            return system_acts.generate_answer(state)
        return state.sample_act(system_acts.IMAGE_TURN_ACTS if is_image_turn else text_turn_acts)
    except NotApplicableError:
        return SystemAct("anything_else" if state.turn_index else "opening")


def sample_user_acts(state: SimulationState, task: str, is_image_turn: bool) -> list[UserAct]:
    state.requested = []
    first = _sample_first_act(state, task, is_image_turn)
    state.realizer.is_first_clause = False
    if first.type == "request" and len(state.current_row) == 1:  # "it" can only refer to that image
        first = first._replace(type="shown_ask", referenced=state.current_row)
    follow_ups = act_weights.FOLLOW_UP_ACTS
    if first.implied_updates:
        state.used_slots.update(state.realizer.noun_slots)  # "more like this" has determined the product type
        follow_ups = act_weights.SIMILARITY_FOLLOW_UP_ACTS
    acts = [first]
    with suppress(NotApplicableError):
        for rate in FOLLOW_UP_RATES:
            state.used_slots.update(acts[-1].updates)
            state.requested += acts[-1].requested
            if first.type in TERMINAL_USER_ACTS or not first.text or not state.sample_bool(rate):
                break
            acts.append(state.sample_act(follow_ups))
    return acts


def _sample_first_act(state: SimulationState, task: str, is_image_turn: bool) -> UserAct:
    """Samples from the first group of generators that has an applicable one."""
    for group in _sample_act_groups(state, task, is_image_turn):
        with suppress(NotApplicableError):
            return state.sample_act(group)
    if state.system_act.type in YES_NO_SYSTEM_ACTS:
        state.used_slots.update(state.system_act.values)  # an act on these slots would be read as a reply
    with suppress(NotApplicableError):
        return state.sample_act(act_weights.UPDATE_ACTS)
    return UserAct("chat", state.realizer.realize_rule("chat"))


def _sample_act_groups(state: SimulationState, task: str, is_image_turn: bool) -> list[Sequence[ActGenerator]]:
    """Returns groups of generators for the first user act, in order of priority."""
    system_type = state.system_act.type
    groups: list[Sequence[ActGenerator]] = []
    if is_image_turn:
        groups.append(image_acts.ACTS_WITH_ROW if state.current_row else image_acts.ACTS_WITHOUT_ROW)
    elif state.image_pool.images and not _has_referent(state) and state.sample_bool(MISSING_IMAGE_RATE):
        groups.append([image_acts.generate_missing_image])
    if state.can_restart and state.dialogue_state and state.sample_bool(RESTART_RATE):
        groups.append(act_weights.RESTART_ACTS)
    if any(map(state.realizer.has_rule, ("human_chat", "human_like"))) and state.sample_bool(HUMAN_TEXT_RATE):
        groups.append(act_weights.HUMAN_ACTS)
    policy = REPLY_POLICIES.get(system_type)
    if state.sample_bool(policy.rate if policy else 0) and policy:
        groups.append(policy.generators)
    if system_type in ("show", "answer") and state.previous_rows and state.sample_bool(BROWSING_RATE):
        groups.append(act_weights.BROWSING_ACTS)
    if state.image_pool.images and state.sample_bool(SHOPPING_RATES.get(system_type, 0)):
        groups.append(act_weights.SHOPPING_ACTS)
    if system_type not in YES_NO_SYSTEM_ACTS and state.sample_bool(
        CHAT_RATE if state.turn_index else FIRST_TURN_CHAT_RATE
    ):
        groups.append(act_weights.CHAT_ACTS)
    if system_type in ("anything_else", "answer") and state.sample_bool(0.3):
        groups.append(act_weights.CURRENT_ENTITY_ACTS)
    inquiry_rate = INQUIRY_RATES[task]
    if system_type in ("offer", "description"):
        inquiry_rate += 0.15
    if system_type == "opening":
        groups.append([user_acts.generate_ask_entity] if state.sample_bool(inquiry_rate) else act_weights.SEARCH_ACTS)
    elif system_type != "failure" and state.sample_bool(inquiry_rate):
        groups.append(act_weights.INQUIRY_ACTS)
    return groups


def _has_referent(state: SimulationState) -> bool:
    """Whether "this" could refer to an image of the dialogue or to a value of the system act."""
    return bool(state.current_row or state.previous_rows or state.previous_uploads or state.system_act.values)


def realize_utterance(state: SimulationState, acts: Sequence[UserAct]) -> str:
    """Joins the texts of `acts`, and randomly adds fillers that do not affect the labels."""
    realizer, first = state.realizer, acts[0]
    if not first.text:
        return ""
    clauses = [act.text for act in acts]
    with suppress(NotApplicableError):
        if state.sample_bool(ASIDE_RATE):
            min_index = 1 if state.system_act.type in REPLY_POLICIES else 0  # a reply stays the first clause
            clauses.insert(state.rng.randint(min_index, len(clauses)), realizer.realize_filler("aside"))
    text = realizer.join_parts("join", clauses)
    with suppress(NotApplicableError):
        if state.system_act.type not in YES_NO_SYSTEM_ACTS and state.sample_bool(RAMBLE_RATE):
            text = realizer.join_parts("ramble_join", [realizer.realize_filler("ramble"), text])
    with suppress(NotApplicableError):
        if first.type != "chat" and state.sample_bool(OPENER_RATE):
            text = realizer.append_text(realizer.realize_rule(_sample_opener_rule(state, first)), text)
        if first.type not in ("chat", "non_answer") and text[-1:].isalnum() and state.sample_bool(CLOSER_RATE):
            text = realizer.append_text(text, realizer.realize_rule("closer"))
    return text


def _sample_opener_rule(state: SimulationState, first: UserAct) -> str:
    system_type = state.system_act.type
    if system_type in (*YES_NO_SYSTEM_ACTS, "request") or first.type == "non_answer" or state.sample_bool(0.4):
        return "opener"
    if system_type == "opening":
        return "greeting"
    if system_type == "show" and (first.uploads or not first.referenced) and first.updates and state.sample_bool(0.5):
        return "none_of_these"
    # After a suggestion or an offer of an entity, praise would mean acceptance.
    if system_type == "description" and first.type == "request" and state.sample_bool(0.7):
        return "praise"
    return "acknowledge"
