"""Records who made a version the champion, and when. Each event is a tag of that version."""

import getpass
import os
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel

if TYPE_CHECKING:
    from mlflow import MlflowClient
    from mlflow.entities.model_registry import ModelVersion

USER_TAG = "mlflow.user"  # of a run or a version
PROMOTION_TAG_PREFIX = "slotwise.promotion."
type PromotionAction = Literal["register", "promote", "force", "rollback"]


class Promotion(BaseModel):
    time: datetime
    user: str
    action: PromotionAction
    previous_version: int | None = None


def get_user_name() -> str:
    """The MLflow login, or else the operating system's."""
    try:
        return os.environ.get("MLFLOW_TRACKING_USERNAME") or getpass.getuser()
    except OSError:  # a container's user may have no name
        return f"uid {os.getuid()}"


def record_promotion(
    client: MlflowClient, name: str, number: int, action: PromotionAction, previous_number: int | None = None
) -> None:
    promotion = Promotion(time=datetime.now(UTC), user=get_user_name(), action=action, previous_version=previous_number)
    tag = f"{PROMOTION_TAG_PREFIX}{promotion.time:%Y%m%dT%H%M%S.%fZ}"
    client.set_model_version_tag(name, str(number), tag, promotion.model_dump_json())


def list_promotions(version: ModelVersion) -> list[Promotion]:
    """Oldest first."""
    tags = sorted(tag for tag in version.tags if tag.startswith(PROMOTION_TAG_PREFIX))
    return [Promotion.model_validate_json(version.tags[tag]) for tag in tags]
