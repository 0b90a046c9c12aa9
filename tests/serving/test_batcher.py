import asyncio

import pytest

from slotwise.serving.batcher import MAX_BATCH_SIZE, Batcher, BatcherLimits, OverloadedError

LIMITS = BatcherLimits(max_batch_cost=1000, max_pending_cost=10**6, max_pending_count=10**4)


class RecordingProcessor:
    """Returns each item as its own result, or raises for the item "raise"."""

    def __init__(self, limits=LIMITS, max_calls=1, on_batch=lambda: None):
        self.batches, self.call_count, self.peak_call_count, self._on_batch = [], 0, 0, on_batch
        self.batcher = Batcher(self.process_batch, limits, lambda: max_calls)

    async def process_batch(self, items):
        self.batches.append(items)
        self.call_count += 1
        self.peak_call_count = max(self.peak_call_count, self.call_count)
        self._on_batch()
        await asyncio.sleep(0)
        self.call_count -= 1
        if "raise" in items:
            raise ValueError
        return items

    def process_entries(self, entries):
        """Submits each (item, cost, request_id), and returns the results."""

        async def submit_entries():
            return await asyncio.gather(*(self.batcher.submit(*entry) for entry in entries), return_exceptions=True)

        return asyncio.run(submit_entries())


def test_queued_items_share_a_call_and_canceled_ones_are_dropped():
    processor = RecordingProcessor()

    async def submit_items():
        futures = [processor.batcher.submit(index, 1, "request") for index in range(5)]
        futures.pop(3).cancel()
        return await asyncio.gather(*futures)

    assert asyncio.run(submit_items()) == [0, 1, 2, 4]
    assert processor.batches == [[0, 1, 2, 4]]


def test_errors_fail_only_their_own_item_or_call():
    error = KeyError()
    entries = [("raise", 1000, "a"), (error, 500, "a"), ("valid", 500, "a")]
    raised, returned, result = RecordingProcessor().process_entries(entries)
    assert isinstance(raised, ValueError) and returned is error and result == "valid"


def test_batches_are_bounded_by_cost_and_size():
    processor = RecordingProcessor()
    processor.process_entries([(cost, cost, "request") for cost in (400, 400, 400, 5000, *[1] * 300)])
    assert processor.batches[:3] == [[400, 400], [400], [5000]]
    assert [len(batch) for batch in processor.batches[3:]] == [MAX_BATCH_SIZE, 300 - MAX_BATCH_SIZE]


def test_backlog_uses_concurrent_calls_up_to_the_limit():
    processor = RecordingProcessor(max_calls=3)
    assert processor.process_entries([(index, 100, "request") for index in range(100)]) == list(range(100))
    assert processor.peak_call_count == 3


@pytest.mark.parametrize("request_count", [1, 96])
def test_cheap_item_overtakes_queued_expensive_items(request_count):
    def submit_cheap_item():
        if len(processor.batches) == 5:
            processor.batcher.submit("cheap", 10, "other")

    processor = RecordingProcessor(on_batch=submit_cheap_item)
    processor.process_entries([("expensive", 1000, index % request_count) for index in range(96)])
    assert processor.batches[5] == ["cheap"]


def test_expensive_item_is_not_starved_by_a_stream_of_cheap_items():
    def submit_cheap_items():
        for _ in range(10 if len(processor.batches) < 500 else 0):
            processor.batcher.submit("cheap", 100, object())

    processor = RecordingProcessor(on_batch=submit_cheap_items)
    processor.process_entries([("expensive", 1000, "other"), *(("cheap", 100, index) for index in range(20))])
    assert 0 < processor.batches.index(["expensive"]) < 25


def test_concurrent_requests_get_equal_cost():
    processor = RecordingProcessor()
    processor.process_entries([*[(500, 500, "long turns")] * 40, *[(10, 10, "short turns")] * 2000])
    first_items = [item for batch in processor.batches[:10] for item in batch]
    assert 500 * first_items.count(500) == pytest.approx(10 * first_items.count(10), abs=500)


def test_limits_reject_items_and_reserve_capacity_for_other_requests():
    processor = RecordingProcessor(BatcherLimits(max_batch_cost=100, max_pending_cost=400, max_pending_count=5))

    async def fill_queue():
        futures = []
        for request_ids, cost in ((["bulk"] * 3, 100), (range(3), 100), (range(6), 1)):
            futures += [processor.batcher.submit("item", cost, request_id) for request_id in request_ids[:-1]]
            with pytest.raises(OverloadedError):
                processor.batcher.submit("item", cost, request_ids[-1])
            if request_ids[0] != "bulk":
                await asyncio.gather(*futures)  # frees the capacity

    asyncio.run(fill_queue())
    assert sum(map(len, processor.batches)) == 9
