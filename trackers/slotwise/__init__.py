"""Slotwise tracks what a user wants from text, speech hypotheses and product images."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from slotwise.client.async_client import AsyncConversation, AsyncTracker, connect_async
    from slotwise.client.sync_client import RemoteTracker, connect
    from slotwise.common.errors import SlotwiseError
    from slotwise.data.search import Catalog
    from slotwise.dialogue.conversation import BaseTracker, Conversation
    from slotwise.dialogue.state import SlotValue, State
    from slotwise.models.mil.tagger import Tagger
    from slotwise.models.tracker import LocalTracker
    from slotwise.registry.loading import load

_MODULES = {
    "AsyncConversation": "client.async_client",
    "AsyncTracker": "client.async_client",
    "BaseTracker": "dialogue.conversation",
    "Catalog": "data.search",
    "Conversation": "dialogue.conversation",
    "LocalTracker": "models.tracker",
    "RemoteTracker": "client.sync_client",
    "SlotValue": "dialogue.state",
    "SlotwiseError": "common.errors",
    "State": "dialogue.state",
    "Tagger": "models.mil.tagger",
    "connect": "client.sync_client",
    "connect_async": "client.async_client",
    "load": "registry.loading",
}
__all__ = [
    "AsyncConversation",
    "AsyncTracker",
    "BaseTracker",
    "Catalog",
    "Conversation",
    "LocalTracker",
    "RemoteTracker",
    "SlotValue",
    "SlotwiseError",
    "State",
    "Tagger",
    "connect",
    "connect_async",
    "load",
]

if not TYPE_CHECKING:  # a type checker then reports a misspelled name

    def __getattr__(name: str) -> object:
        """Imports on first use, so that a client never loads torch."""
        if name not in _MODULES:
            raise AttributeError(f"module 'slotwise' has no attribute {name!r}")
        return getattr(importlib.import_module(f"slotwise.{_MODULES[name]}"), name)
