"""A prompted language model beside a Slotwise model: joint goal, and CPU time a turn, on a seeded sample of FILE.

Both get the ontology.json beside FILE, the system's text and acts, and their own previous state, one turn at a time.
The language model writes only the slots that change, as JSON. Its prompt lists the slots and has few-shot examples; the
keys and values of that prefix are computed once and not timed. Slotwise's value parser and state rules process its
output, so it need not compute dates or write canonical values.
"""

import argparse
import json
import logging
import re
import tempfile
import time
from collections import defaultdict
from itertools import chain, zip_longest
from pathlib import Path
from random import Random

import torch
from rapidfuzz import fuzz, process
from schema_accuracy import write_sample
from transformers import AutoModelForCausalLM, AutoTokenizer

import slotwise
from slotwise.data.dataset import write_dataset
from slotwise.dialogue.canonicalize import canonicalize_value
from slotwise.dialogue.ontology import fold_name
from slotwise.dialogue.parsing import find_mentions
from slotwise.dialogue.state import NOT_MENTIONED, SlotBelief, State
from slotwise.dialogue.updates import Operation, StateUpdate, apply_updates
from slotwise.dialogue.values import EXAMPLES
from slotwise.evaluation.evaluate import read_labeled_dialogues
from slotwise.evaluation.metrics import TrackingMetrics
from slotwise.simulate.dataset import simulate

INSTRUCTIONS = """You track what a customer wants. You get the state so far, what the agent said, and the customer's \
reply. Answer with one JSON object that has only the slots that the reply changes, or {} if it changes none.
Write "not X" for a value that the customer rejects, "any" if the customer does not care, and "none" to empty a slot.
Slots:"""
MAX_NEW_TOKENS = 64
PAIR = re.compile(r'"([^"]+)"\s*:\s*(\[[^\]]*\]|"[^"]*"|[\w.]+)')  # also matches in truncated or invalid JSON
NEGATION = re.compile(r"(?:not|no|anything but|except) (.+)", re.IGNORECASE)
EMPTY_WORDS, DONT_CARE_WORDS = ("none", "null", "nothing"), ("any", "anything", "dontcare", "don't care")


def describe_slot(name, slot):
    if slot.type == "categorical":
        content = ("one or more of " if slot.multi else "one of ") + ", ".join(slot.values)
    elif slot.type in ("text", "date"):
        content = f"a {slot.type}, in the customer's words"
    else:
        content = f"{slot.type} such as {EXAMPLES[slot.type]}"
    limits = '; "..X" is at most X, "X.." is at least X, "X..Y" is between' if slot.range else ""
    return f"- {name}: {slot.description + '; ' if slot.description else ''}{content}{limits}"


def format_input(turn, state):
    acts = ", ".join(" ".join(filter(None, (act.act, act.slot, act.value))) for act in turn.system.acts)
    lines = [f"State: {json.dumps({slot: value.format_text() for slot, value in state.items()})}"]
    if turn.system.text or acts:
        lines.append(f"Agent: {turn.system.text or ''}" + (f" ({acts})" if acts else ""))
    return "\n".join([*lines, f"Customer: {turn.user.text}"])


def format_changes(before, turn, ontology):
    """Returns the expected output for a labelled turn."""
    changes = {}
    for name in {**before, **turn.state}:
        old, new = before.get(name, NOT_MENTIONED), turn.state.get(name, NOT_MENTIONED)
        if old.is_equivalent(new):
            continue
        likes = [value for value in new.like if value not in old.like]
        if likes and ontology.slots[name].type == "date" and ".." not in likes[0]:
            likes = [turn.spoken.get(name, likes[0])]
        parts = likes + [f"not {value}" for value in new.dislike if value not in old.dislike]
        if not parts or (ontology.slots[name].multi and set(old.like) - set(new.like + new.dislike)):
            parts = ["none", *new.like, *(f"not {value}" for value in new.dislike)]
        changes[name] = "any" if new.dont_care else ", ".join(parts)
    return json.dumps(changes)


def select_examples(dialogues, ontology, count):
    """Returns (input, output) pairs that cover the changed slots and the kinds of change evenly."""
    groups, rng = defaultdict(list), Random(0)
    for dialogue in dialogues:
        state = {}
        for turn in dialogue.turns:
            if turn.state is None:
                break
            output = format_changes(state, turn, ontology)
            changes = json.loads(output)
            kind = re.search(r'"(not |any"|none")', output)
            key = kind[1] if kind else ("several" if len(changes) > 1 else next(iter(changes), "unchanged"))
            groups[key].append((format_input(turn, state), output))
            state = turn.state
    shuffled = [rng.sample(group, len(group)) for group in groups.values()]
    examples = list(filter(None, chain.from_iterable(zip_longest(*shuffled))))[:count]
    return rng.sample(examples, len(examples))


def find_closest(text, choices):
    """Prefers a similar spelling to shared words, as "city center" has with "center"."""
    for scorer in (fuzz.ratio, fuzz.token_set_ratio):
        if match := process.extractOne(text, choices, scorer=scorer, processor=fold_name, score_cutoff=80):
            return match[0]
    return None


def parse_value(text, name, ontology, now):
    slot = ontology.slots[name]
    if value := canonicalize_value(text, name, ontology, now):
        return value
    if slot.type == "categorical":
        forms = {form: value for value in slot.values for form in (value, *slot.synonyms.get(value, ()))}
        return forms.get(find_closest(text, list(forms)))
    mention_type = "number" if slot.type == "integer" else slot.type
    mentions = [mention for mention in find_mentions(text, ontology.language, now) if mention.type == mention_type]
    return canonicalize_value(mentions[0].values[0], name, ontology, now) if mentions else None


def parse_updates(output, ontology, now):
    """Skips the slots and values that match nothing, so they do not make the state wrong."""
    for key, content in PAIR.findall(output):
        if not (name := find_closest(key, list(ontology.slots))):
            continue
        separator = r'",\s*"' if ontology.slots[name].type == "text" else r',\s|",| or '
        for part in filter(None, (part.strip(' "[]') for part in re.split(separator, content))):
            negation = None if ontology.slots[name].names.find(part) else NEGATION.fullmatch(part)
            if part.lower() in EMPTY_WORDS:
                yield StateUpdate(name, Operation.CLEAR)
            elif part.lower() in DONT_CARE_WORDS:
                yield StateUpdate(name, Operation.DONT_CARE)
            elif value := parse_value(negation[1] if negation else part, name, ontology, now):
                yield StateUpdate(name, Operation.DISLIKE if negation else Operation.LIKE, value)


class PromptedTracker:
    def __init__(self, model_name, ontology, examples):
        self.ontology, self.tokenizer = ontology, AutoTokenizer.from_pretrained(model_name)
        self.model = AutoModelForCausalLM.from_pretrained(model_name, dtype=torch.float32).eval()
        slots = [describe_slot(name, slot) for name, slot in ontology.slots.items()]
        self.messages = [{"role": "system", "content": "\n".join([INSTRUCTIONS, *slots])}]
        for example_input, output in examples:
            self.messages += [{"role": "user", "content": example_input}, {"role": "assistant", "content": output}]
        self.prefix = self.tokenizer.apply_chat_template(self.messages, tokenize=False)
        token_ids = self.encode(self.prefix)
        if len(token_ids) > self.model.config.max_position_embeddings * 0.9:
            raise SystemExit(f"the prompt's {len(token_ids):,} tokens exceed the context; use fewer --shots or slots")
        self.prefix_length, self.cache = len(token_ids), None
        self.predict_token(token_ids)

    def encode(self, text):
        return self.tokenizer.encode(text, add_special_tokens=False)

    @torch.inference_mode()
    def predict_token(self, token_ids):
        output = self.model(torch.tensor([token_ids]), cache=self.cache, use_cache=True, logits_to_keep=1)
        self.cache = output.cache
        return int(output.logits[0, -1].argmax())

    def generate(self, text):
        """Decodes greedily up to the closing brace, then truncates the cache to the prefix."""
        messages = [*self.messages, {"role": "user", "content": text}]
        prompt = self.tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True)
        token_ids = [self.predict_token(self.encode(prompt.removeprefix(self.prefix)))]
        while len(token_ids) < MAX_NEW_TOKENS and token_ids[-1] != self.tokenizer.eos_token_id:
            if "}" in self.tokenizer.decode(token_ids[-1:]):
                break
            token_ids.append(self.predict_token(token_ids[-1:]))
        self.cache.crop(self.prefix_length - self.cache.get_seq_length())
        return self.tokenizer.decode(token_ids, skip_special_tokens=True)

    def track_dialogue(self, dialogue, verbose):
        ontology, values, states = self.ontology, {}, []
        for turn in dialogue.resolve_turns():
            values = {slot: value for slot, value in (values | turn.user.set_state).items() if value != NOT_MENTIONED}
            output = self.generate(format_input(turn, values))
            if verbose:
                print(f"{turn.user.text!r} -> {output}", flush=True)
            values = apply_updates(values, parse_updates(output, ontology, turn.now), ontology)
            beliefs = {slot: SlotBelief.from_value(values.get(slot, NOT_MENTIONED)) for slot in ontology.slots}
            states.append(State(beliefs, slot_types=ontology.slot_types))
        return states


def measure_tracker(name, track_dialogue, dialogues):
    """Prints the joint goal, and returns the CPU seconds a turn."""
    start_time = time.process_time()
    states = [track_dialogue(dialogue) for dialogue in dialogues]
    seconds = (time.process_time() - start_time) / sum(map(len, states))
    joint_goal = TrackingMetrics.from_states(dialogues, states).compute_scores()["joint_goal"]
    print(f"{name}: joint goal {joint_goal:.1f}, {1e3 * seconds:,.1f} ms of CPU a turn", flush=True)
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--model", default="builtin:base", help="a schema tracker")
    parser.add_argument("--llm", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    parser.add_argument("--dialogues", metavar="N", type=int, help="a seeded sample (default: all)")
    parser.add_argument("--shots", metavar="N", type=int, default=16)
    parser.add_argument("--examples", metavar="FILE", type=Path, help="for the shots (default: simulated dialogues)")
    parser.add_argument("--threads", metavar="N", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="print the language model's outputs")
    arguments = parser.parse_args()
    logging.getLogger("slotwise").setLevel(logging.ERROR)
    torch.set_num_threads(arguments.threads)
    tracker = slotwise.load(arguments.model, ontology=arguments.file.parent / "ontology.json")
    ontology = tracker.ontology
    with tempfile.TemporaryDirectory() as name:
        directory, examples_path = Path(name), arguments.examples
        write_sample(arguments.file, directory / "sample.jsonl", arguments.dialogues)
        dialogues = read_labeled_dialogues(directory / "sample.jsonl", ontology)
        if examples_path is None:
            write_dataset(directory / "source", ontology, {})
            examples_path = simulate(directory / "source", directory / "simulated", 100).get_split_path("train")
        examples = select_examples(read_labeled_dialogues(examples_path, ontology), ontology, arguments.shots)
    print(f"{len(dialogues)} dialogues, {sum(len(dialogue.turns) for dialogue in dialogues)} turns", flush=True)
    tracker.track(dialogues[:1])  # warm-up
    own_seconds = measure_tracker(arguments.model, lambda dialogue: tracker.track([dialogue])[0], dialogues)
    llm = PromptedTracker(arguments.llm, ontology, examples)
    name = f"{arguments.llm} ({len(examples)} shots, {llm.prefix_length:,} cached tokens, float32)"
    llm_seconds = measure_tracker(name, lambda dialogue: llm.track_dialogue(dialogue, arguments.verbose), dialogues)
    print(f"CPU time ratio: {llm_seconds / own_seconds:,.0f}")


if __name__ == "__main__":
    main()
