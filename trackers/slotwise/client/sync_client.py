"""The blocking client: a served tracker with the methods of a loaded one."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

import grpc

from slotwise.client.transport import Call, ClientTransport, Operation
from slotwise.dialogue.conversation import BaseTracker, Dialogues
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import State
from slotwise.dialogue.turns import Turn


class RemoteTracker(BaseTracker[bytes]):
    """What `slotwise.connect` returns. It is thread-safe."""

    def __init__(self, transport: ClientTransport) -> None:
        self.address, self._transport = transport.address, transport

    @property
    def ontology(self) -> Ontology:  # type: ignore[override]
        """The ontology of the version that replied last."""
        return self._transport.ontology

    @property
    def classifies_images(self) -> bool:  # type: ignore[override]
        return self._transport.description.sees_photos

    def advance(self, turns: Sequence[Turn], contexts: Sequence[bytes | None]) -> list[tuple[State, bytes]]:
        return self._run_operation(self._transport.advance(turns, contexts))

    def serialize_context(self, context: bytes) -> bytes:
        return context

    def track(self, dialogues: Dialogues, progress: Callable[[int], None] | None = None) -> list[list[State]]:
        if isinstance(dialogues, str | Path):  # a file is validated against the ontology as it is read
            self.refresh_description()
        return super().track(dialogues, progress)

    def refresh_description(self, timeout: float | None = None) -> None:
        """Updates `ontology` and `classifies_images` to the version that the server now uses."""
        self._run_operation(self._transport.refresh_description(timeout))

    def _run_operation[Result](self, operation: Operation[Result]) -> Result:
        reply: Any = None
        while True:
            try:
                step = operation.send(reply)
                if isinstance(step, Call):
                    reply = self._transport.send_call(step)
                else:
                    time.sleep(step)
            except grpc.RpcError as error:
                reply = error
            except StopIteration as stop:
                return stop.value

    def close(self) -> None:
        self._transport.channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception_info: object) -> None:
        self.close()


def connect(
    address: str = "127.0.0.1:9000",
    timeout: float = 120,
    token: str | None = None,
    tls_ca: str | Path | None = None,
    *,
    connect_timeout: float | None = None,
) -> RemoteTracker:
    """Connects to the tracker that `slotwise serve` runs at `address`, which is HOST:PORT.

    While the server is unavailable or overloaded, each call is retried for at most `timeout` seconds. The initial
    connection is retried for `connect_timeout` seconds, which defaults to `timeout`.
    `token` and `tls_ca` default to SLOTWISE_TOKEN and SLOTWISE_TLS_CA.
    """
    tracker = RemoteTracker(ClientTransport(grpc, address, timeout, token, tls_ca))
    try:
        tracker.refresh_description(connect_timeout)
    except BaseException:
        tracker.close()
        raise
    return tracker
