from slotwise.cli.options import ModelName


def rollback(name: ModelName) -> None:
    """Undo the last promotion, and print the champion's reference.

    Example: slotwise rollback woz-fusion
    """
    from slotwise.registry import promotion

    print(f"models:/{name}/{promotion.restore_previous_champion(name)}")
