"""The client for asyncio."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self, Unpack

import grpc

from slotwise.client.transport import Call, ClientTransport, Operation
from slotwise.dialogue.conversation import BaseConversation, DialogueBatcher, Dialogues, TurnFields, build_turn
from slotwise.dialogue.ontology import Ontology
from slotwise.dialogue.state import State
from slotwise.dialogue.turns import Turn


class AsyncTracker:
    """What `slotwise.connect_async` returns: a `RemoteTracker` whose calls are coroutines."""

    def __init__(self, transport: ClientTransport) -> None:
        self.address, self._transport = transport.address, transport

    @property
    def ontology(self) -> Ontology:
        """The ontology of the version that replied last."""
        return self._transport.ontology

    def dialogue(self, context: bytes | None = None) -> AsyncConversation:
        """Starts a conversation, or resumes the one whose `context` is given."""
        return AsyncConversation(self, context)

    async def advance(self, turns: Sequence[Turn], contexts: Sequence[bytes | None]) -> list[tuple[State, bytes]]:
        return await self._run_operation(self._transport.advance(turns, contexts))

    async def track(self, dialogues: Dialogues) -> list[list[State]]:
        if isinstance(dialogues, str | Path):  # a file is validated against the ontology as it is read
            await self.refresh_description()
        batcher = DialogueBatcher(dialogues, self.ontology)
        for turns, contexts in batcher:
            batcher.record_results(await self.advance(turns, contexts))
        return batcher.states

    async def refresh_description(self, timeout: float | None = None) -> None:
        """Updates `ontology` to the version that the server now uses."""
        await self._run_operation(self._transport.refresh_description(timeout))

    async def _run_operation[Result](self, operation: Operation[Result]) -> Result:
        reply: Any = None
        while True:
            try:
                step = operation.send(reply)
                reply = await (self._transport.send_call(step) if isinstance(step, Call) else asyncio.sleep(step))
            except grpc.RpcError as error:
                reply = error
            except StopIteration as stop:
                return stop.value

    async def close(self) -> None:
        await self._transport.channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception_info: object) -> None:
        await self.close()


class AsyncConversation(BaseConversation):
    def __init__(self, tracker: AsyncTracker, context: bytes | None = None) -> None:
        super().__init__(tracker.ontology, context)
        self._tracker = tracker

    async def turn(self, text: str = "", **fields: Unpack[TurnFields]) -> State:
        """As `Conversation.turn`."""
        return self.record_result(await self._tracker.advance([build_turn(text, fields)], [self._context]))


async def connect_async(
    address: str = "127.0.0.1:9000",
    timeout: float = 120,
    token: str | None = None,
    tls_ca: str | Path | None = None,
    *,
    connect_timeout: float | None = None,
) -> AsyncTracker:
    """The asyncio counterpart of `connect`, with the same parameters."""
    tracker = AsyncTracker(ClientTransport(grpc.aio, address, timeout, token, tls_ca))
    try:
        await tracker.refresh_description(connect_timeout)
    except BaseException:
        await tracker.close()
        raise
    return tracker
