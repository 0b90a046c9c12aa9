from pathlib import Path
from typing import Annotated

from typer import Argument

from slotwise.cli.opening import open_tracker
from slotwise.cli.options import OntologyFile, Server


def track(
    arguments: Annotated[list[str], Argument(metavar="[MODEL] FILE", help="A model, and a .jsonl file of dialogues.")],
    server: Server = None,
    ontology: OntologyFile = None,
) -> None:
    """Write the dialogues to standard output with each turn's tracked state.

    Example: slotwise track --server 127.0.0.1:9000 woz/test.jsonl > tracked.jsonl
    """
    from slotwise.common.errors import SlotwiseError
    from slotwise.common.progress import track_progress
    from slotwise.dialogue.jsonl import format_tracked_dialogue, read_dialogues

    if len(arguments) != (1 if server else 2):
        raise SlotwiseError("write `slotwise track MODEL FILE` or `slotwise track --server HOST:PORT FILE`")
    tracker = open_tracker(None if server else arguments[0], server, ontology)
    dialogues = read_dialogues(Path(arguments[-1]), tracker.ontology, labels=False)
    if not dialogues:
        raise SlotwiseError(f"{arguments[-1]}: the file is empty; write one dialogue a line")
    with track_progress("Tracking turns", sum(len(dialogue.turns) for dialogue in dialogues)) as advance:
        tracked = tracker.track(dialogues, advance)
    for dialogue, states in zip(dialogues, tracked, strict=True):
        print(format_tracked_dialogue(dialogue, states))
