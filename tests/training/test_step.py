"""One training step: its transfers and synchronizations, gradient accumulation, and preemption."""

from collections import Counter
from itertools import chain, repeat

import numpy as np
import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from slotwise.common.storage import StoragePath
from slotwise.training import loop
from slotwise.training.checkpoint import Checkpoint
from slotwise.training.corpus import Corpus
from slotwise.training.distributed import DistributedContext
from slotwise.training.featurizing import BatchFeaturizer
from slotwise.training.loader import read_tables_in_process
from slotwise.training.loop import Trainer, TrainerOptions, fit
from slotwise.training.tracking import TrackingData
from tests.training_helpers import build_small_config

TINY_EDST = ("filters=8", "hidden=8", "context=0", "batch_size=50", "epochs=1")
# On a GPU, these read a value or an output's size back from the device.
SYNCHRONIZING_TAGS = {torch.Tag.data_dependent_output, torch.Tag.dynamic_output_shape}


class HostTrafficCounter(TorchDispatchMode):
    """Counts the operators that would synchronize with a GPU, and the tensors that are created from host data."""

    def __init__(self):
        super().__init__()
        self.counts = Counter()

    def __torch_dispatch__(self, operator, types, arguments=(), keywords=None):
        if operator is torch.ops.aten.index.Tensor:  # its output's size is dynamic only with a mask
            self.counts["mask index"] += any(index is not None and index.dtype == torch.bool for index in arguments[1])
        elif SYNCHRONIZING_TAGS.intersection(operator.tags):
            self.counts[str(operator)] += 1
        elif operator is torch.ops.aten.lift_fresh.default and arguments[0].dim():
            self.counts["host tensor"] += 1
        return operator(*arguments, **(keywords or {}))


@pytest.fixture
def prepare(restaurant_dataset, vectors, tmp_path):
    def prepare_kind(kind, *settings):
        data = TrackingData.from_corpus(Corpus([restaurant_dataset]), kind, StoragePath.from_uri(tmp_path))
        return data, data.initialize(build_small_config(kind, vectors, *settings))

    return prepare_kind


def featurize_first_batch(trainer):
    batch = next(trainer.loader.iterate_batches(read_tables_in_process, 1))
    return batch, BatchFeaturizer(trainer.featurizer, 0, 0, 0, trainer.config.accumulation_steps).featurize_batch(batch)


@pytest.mark.parametrize("kind", ["schema", "fusion", "edst", "nmbt"])
def test_step_makes_one_transfer_per_micro_batch_and_no_synchronization(kind, prepare, monkeypatch):
    trainer = Trainer(*prepare(kind, "accumulation_steps=2"), 0, TrainerOptions())
    batch, micro_batches = featurize_first_batch(trainer)
    transfers = [loop.move_to_device(arrays, "cpu") for arrays in micro_batches]
    assert len(transfers) == 2
    monkeypatch.setattr(loop, "move_to_device", lambda arrays, device: transfers.pop())
    trainer.model.train()
    with HostTrafficCounter() as counter:
        trainer.train_step(trainer.optimizer, batch, micro_batches)
    assert (transfers, +counter.counts) == ([], {})


def test_counter_detects_synchronizations_and_transfers():
    values = torch.arange(3.0)
    with HostTrafficCounter() as counter:
        values[values > 0].sum().item()
        torch.tensor([1, 2])
    assert counter.counts == {"mask index": 1, "aten._local_scalar_dense.default": 1, "host tensor": 1}


def test_accumulated_gradient_equals_that_of_the_whole_batch(prepare, monkeypatch):
    gradients = []
    for steps in (1, 3, 1000):
        trainer = Trainer(*prepare("edst", *TINY_EDST, f"accumulation_steps={steps}"), 0, TrainerOptions())
        featurize = trainer.featurizer.featurize_examples
        monkeypatch.setattr(  # the featurizer's dropout would draw other numbers for other micro-batches
            trainer.featurizer, "featurize_examples", lambda items, *_, call=featurize: call(items, ConstantRng())
        )
        monkeypatch.setattr(trainer.optimizer, "step", lambda start, end: None)
        for module in trainer.model.train().modules():
            if isinstance(module, torch.nn.Dropout):
                module.p = 0
        trainer.train_step(trainer.optimizer, *featurize_first_batch(trainer))
        gradients.append(torch.cat([parameter.grad.flatten() for parameter in trainer.model.parameters()]))
    for gradient in gradients[1:]:
        assert torch.cosine_similarity(gradient, gradients[0], 0) > 0.999
        assert gradient.norm().item() == pytest.approx(gradients[0].norm().item(), rel=0.01)


class ConstantRng:
    def random(self, size=None):
        return 0.999 if size is None else np.full(size, 0.999)


def test_preemption_notice_causes_a_checkpoint_from_which_more_workers_resume(prepare, tmp_path, monkeypatch):
    data, untrained = prepare("edst", *TINY_EDST)
    monkeypatch.setattr(loop, "PREEMPTED_CHECKPOINT_SECONDS", 0)
    notices, checkpoints = chain([False], repeat(True)), []
    options = TrainerOptions(on_report=lambda _, saved: checkpoints.append(saved), is_preempted=lambda: next(notices))
    fit(data, untrained, options=options)
    assert [type(checkpoint) for checkpoint in checkpoints[:2]] == [type(None), Checkpoint]

    checkpoints[-1].save(file := StoragePath.from_uri(tmp_path / "checkpoint.pt"))
    trainer = Trainer(data, untrained, 0, TrainerOptions())
    trainer.context = DistributedContext(rank=1, world_size=2)
    trainer._restore(trainer.optimizer, Checkpoint.load(file, untrained, trainer.model))
    assert trainer.state.examples_seen == data.train_files.example_count
