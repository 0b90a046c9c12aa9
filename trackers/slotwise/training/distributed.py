"""The process group of the workers that train one model."""

from typing import NamedTuple, Protocol, Self

import torch.distributed as distributed


class Additive(Protocol):
    def add(self, other: Self) -> None: ...


class DistributedContext(NamedTuple):
    """Every worker must call a collective method (`all_gather`, `all_reduce`) equally often."""

    rank: int = 0
    world_size: int = 1

    @classmethod
    def from_process_group(cls) -> "DistributedContext":
        return cls(distributed.get_rank(), distributed.get_world_size()) if distributed.is_initialized() else cls()

    @property
    def is_rank_zero(self) -> bool:
        return self.rank == 0

    @property
    def shard(self) -> slice:
        """This worker's part of a sequence."""
        return slice(self.rank, None, self.world_size)

    def all_gather[Value](self, value: Value) -> list[Value]:
        values = [value] * self.world_size
        if self.world_size > 1:
            distributed.all_gather_object(values, value)
        return values

    def all_reduce[Value: Additive](self, value: Value) -> Value:
        total, *others = self.all_gather(value)
        for other in others:
            total.add(other)
        return total
