"""The template baseline of bundle format 1, which named its operations and their sources differently."""

from typing import Any

from slotwise.common.serialization import SerializedModule
from slotwise.models.bundle import Bundle
from slotwise.models.migrations.tensors import Tensors, TensorSource

NAMES = {"replace": "clear_likes", "spoken": "user_text", "acted": "system_act"}


def migrate_assets(bundle: Bundle, encoder: SerializedModule, heads: list[SerializedModule]) -> dict[str, Any]:
    templates = {
        signature: {
            key: [[NAMES.get(field, field) for field in rule] for rule in rules] for key, rules in group.items()
        }
        for signature, group in encoder.assets.items()
    }
    return {"templates": templates}


def migrate_tensors(bundle: Bundle, encoder: TensorSource, heads: list[TensorSource]) -> Tensors:
    return {}
