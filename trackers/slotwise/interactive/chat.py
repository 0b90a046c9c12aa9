"""`slotwise chat`: a conversation in the terminal."""

import logging
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from slotwise.common.errors import SlotwiseError, suggest_name
from slotwise.data.search import Catalog
from slotwise.dialogue.canonicalize import canonicalize_turn
from slotwise.dialogue.conversation import BaseTracker, TurnFields, build_turn
from slotwise.dialogue.state import SlotValue
from slotwise.dialogue.turns import read_image
from slotwise.interactive.assistant import Reply, ShopAssistant, SystemTurn
from slotwise.interactive.session import StateView, list_topics, run_turn

log = logging.getLogger(__name__)
MAX_PRINTED_CANDIDATES = 3
COMMANDS = {
    "/photo": "FILE...   upload images with your next line",
    "/show": "[FILE...]  the system shows these first, or the matches of --catalog",
    "/system": "TEXT     the system says this first",
    "/ask": "SLOT        the system asks about it first, as an act; EDST reads no system text",
    "/set": "SLOT=VALUE  sets a slot with your next line, as a filter does; no VALUE clears it",
    "/reset": "          start a new dialogue",
    "/help": "",
    "/quit": "",
}


def run_chat(tracker: BaseTracker, catalog: Catalog | None) -> None:
    """Reads standard input until its end or /quit. With `catalog`, a shop assistant answers each turn."""
    log.info("Say what you want of: %s. /help lists the commands.", ", ".join(list_topics(tracker.ontology)))
    conversation, pending_fields, system_turn = tracker.dialogue(), TurnFields(), SystemTurn()
    for line in _read_lines():
        command, _, argument = line.partition(" ")
        try:
            assistant = None if catalog is None else ShopAssistant(catalog, tracker.ontology)
            if command == "/quit":
                return
            if command == "/reset":
                conversation, pending_fields, system_turn = tracker.dialogue(), TurnFields(), SystemTurn()
            elif line == "/show" and assistant:
                state = conversation.state
                system_turn = _print_reply(assistant.compose_reply(state, state, SystemTurn()), assistant)
            elif command == "/set":
                assignment = _parse_assignment(argument)
                canonicalize_turn(build_turn("", {"set_state": assignment}), tracker.ontology)  # reports an error now
                pending_fields["set_state"] = {**pending_fields.get("set_state", {}), **assignment}
            elif command.startswith("/"):
                pending_fields |= _run_command(command, argument)
            elif line or pending_fields:
                fields, pending_fields, previous_state = pending_fields, TurnFields(), conversation.state
                if assistant and not fields.keys() & {"system", "system_acts", "system_images"}:
                    fields |= assistant.build_turn_fields(system_turn)
                print("\n".join(_format_state(run_turn(tracker, conversation, line, **fields))), flush=True)
                if assistant:
                    reply = assistant.compose_reply(conversation.state, previous_state, system_turn)
                    system_turn = _print_reply(reply, assistant)
        except SlotwiseError as error:
            log.warning("%s", error)


def _print_reply(reply: Reply, assistant: ShopAssistant) -> SystemTurn:
    print("\n".join(assistant.format_reply(reply)), flush=True)
    return reply.system_turn


def _read_lines() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 - gives `input` its history and line editing
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            yield input("> " if sys.stdin.isatty() else "").strip()


def _run_command(command: str, argument: str) -> TurnFields:
    """Returns the fields that `command` adds to the next turn."""
    match command:
        case "/help":
            log.info("%s", "\n".join(f"{name} {usage}" for name, usage in COMMANDS.items()))
            return {}
        case "/ask":
            return {"system_acts": [{"act": "request", "slot": argument.strip()}]}
        case "/system":
            return {"system": argument}
        case "/photo":
            return {"images": _parse_image_paths(command, argument)}
        case "/show" if argument:
            return {"system_images": _parse_image_paths(command, argument)}
        case "/show":
            raise SlotwiseError("/show needs an image file, or start with --catalog DATA")
    raise SlotwiseError(f"unknown command {command!r}; {suggest_name(command, COMMANDS)}")


def _parse_assignment(argument: str) -> dict[str, SlotValue]:
    slot, separator, value = map(str.strip, argument.partition("="))
    if not separator:
        raise SlotwiseError("/set needs SLOT=VALUE, such as /set price=under 50")
    return {slot: SlotValue((value,) if value else ())}


def _parse_image_paths(command: str, argument: str) -> list[Path]:
    try:
        names = [argument] if Path(argument).is_file() else shlex.split(argument)
    except (ValueError, OSError) as error:
        raise SlotwiseError(f"{command}: cannot parse these file names; put quotes around each one") from error
    if not names:
        raise SlotwiseError(f"{command} needs an image file")
    paths = [Path(name).expanduser() for name in names]
    for path in paths:
        read_image(path)  # reports an unreadable file now, rather than at the next turn
    return paths


def _format_state(state: StateView) -> Iterator[str]:
    slots = [slot for slot in state.slots if slot.value or any(source.text for source in slot.sources)]
    name_width = max((len(slot.name) for slot in slots), default=0)
    if state.intents:
        yield f"  intent: {', '.join(state.intents)}"
    for slot in slots:
        candidates = slot.candidates[:MAX_PRINTED_CANDIDATES]
        ranking = ", ".join(f"{candidate.label} {candidate.probability:.2f}" for candidate in candidates)
        line = f"  {slot.name:{name_width}}  {slot.value or 'nothing'}  ({ranking or f'{slot.confidence:.2f}'})"
        sources = ", ".join(dict.fromkeys(source.text for source in slot.sources if source.text))
        yield f"{line}  ← {sources}" if sources else line
    if state.requested:
        yield f"  asks about {', '.join(state.requested)}"
    if state.referenced:
        yield f"  points at {', '.join(state.referenced)}"
    if state.unresolved:
        yield f"  not understood: {', '.join(state.unresolved)}"
    yield f"  {'confidence' if slots else 'empty state; confidence'} {state.confidence:.2f}"
