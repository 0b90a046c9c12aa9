"""Source datasets for the simulator, and a flat view of its output."""

from dataclasses import dataclass

from slotwise.data.catalog import SPLITS
from slotwise.data.dataset import write_dataset
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import NOT_MENTIONED, SlotValue
from slotwise.dialogue.turns import Turn

# No template contains these values, so a test can search for them in the text.
FILM_ONTOLOGY = {
    "slots": {
        "film": {"values": [f"zof{letter}q" for letter in "abcdefgh"], "entity": True},
        "director": {"values": [f"zod{letter}q" for letter in "abcdefgh"], "multi": True},
        "mood": {"values": [f"zom{letter}q" for letter in "abcdefgh"], "multi": True},
        "price": {"values": ["zopaq", "zopbq", "zopcq"]},
    },
    "requestable": ["director", "price", "length"],
}
TEXT_TURN_TYPES = """like like_several describe add replace narrow retry dislike flip_to_dislike flip_to_like contrast
    dont_care leave_dont_care short_answer short_any agree deny deny_and_dislike deny_and_like correct agree_dislike
    take_up reject request ask_entity ask_whether restate chat mixed reject_current in_passing wish_in_passing
    self_correction clear remove restart restart_task comparison exclusive double_negation
    concession third_party former_choice keywords non_answer value_question unlisted
    like_with_unlisted mixed_unlisted"""


def write_source(directory, ontology=FILM_ONTOLOGY, products=()):
    return write_dataset(directory / "source", Ontology.model_validate(ontology), {}, products).directory


@dataclass
class SlotChange:
    before: SlotValue
    after: SlotValue


@dataclass
class SimulatedTurn:
    turn: Turn
    index: int
    dialogue_turns: list[Turn]

    @property
    def text(self):
        return self.turn.user.text.lower()

    @property
    def previous_state(self):
        return self.dialogue_turns[self.index - 1].state if self.index else {}

    @property
    def changes(self):
        previous, current = self.previous_state, self.turn.state
        return {
            slot: SlotChange(previous.get(slot, NOT_MENTIONED), current.get(slot, NOT_MENTIONED))
            for slot in {**previous, **current}
            if current.get(slot) != previous.get(slot)
        }


def read_turns(dataset, splits=SPLITS):
    return [
        SimulatedTurn(turn, index, dialogue.turns)
        for split in splits
        for dialogue in dataset.read_split(split)
        for index, turn in enumerate(dialogue.turns)
    ]
