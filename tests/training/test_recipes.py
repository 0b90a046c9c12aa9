import pytest

from slotwise.common.errors import SlotwiseError
from slotwise.training.recipes import resolve_config


def test_overrides_take_precedence_over_recipe():
    config = resolve_config("edst", "paper", ["learning_rate=1e-4", "windows=[2, 3]"])
    assert (config.filters, config.learning_rate, config.windows) == (50, 1e-4, [2, 3])
    assert resolve_config("nmbt", None, ["concepts.epochs=3"]).concepts.epochs == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("edst", None, ["epoch=3"]), "did you mean 'epochs'"),
        (("edst", None, ["epochs"]), "KEY=VALUE"),
        (("edst", None, ["epochs=0"]), "greater than or equal to 1"),
        (("edst", "papr"), "did you mean 'paper'"),
        (("edts",), "did you mean 'edst'"),
    ],
)
def test_invalid_setting_is_reported_with_its_fix(arguments, message):
    with pytest.raises(SlotwiseError, match=message):
        resolve_config(*arguments)
