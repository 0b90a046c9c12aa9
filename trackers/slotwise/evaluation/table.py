"""The scores that `slotwise evaluate` prints."""

from slotwise.evaluation.metrics import TaggingMetrics, TrackingMetrics, get_frame_ratios
from slotwise.evaluation.summary import format_table

MAX_SLOT_ROWS = 20  # beside a table of services


def format_scores(metrics: TrackingMetrics | TaggingMetrics) -> str:
    scores = metrics.compute_scores()
    if isinstance(metrics, TaggingMetrics) or not metrics.frames:
        return format_table([[name, str(score)] for name, score in scores.items()])
    metric_names = list(get_frame_ratios(metrics.sum_frames()))
    turn_rows = [[n, str(score)] for n, score in scores.items() if "/" not in n and n not in ("frames", *metric_names)]
    service_rows = [["service", "frames", *metric_names]]
    for title, totals in metrics.group_frames().items():
        percentages = {name: f"{ratio.percent:.2f}" for name, ratio in get_frame_ratios(totals).items()}
        service_rows.append([title, str(totals.frame_count), *(percentages.get(name, "-") for name in metric_names)])
    least_accurate = sorted(metrics.slots, key=lambda slot: -metrics.wrong_slot_counts[slot])[:MAX_SLOT_ROWS]
    slot_table = format_table([[f"slot/{slot}", str(scores[f"slot/{slot}"])] for slot in least_accurate])
    if len(metrics.slots) > MAX_SLOT_ROWS:
        slot_table = f"The {MAX_SLOT_ROWS} least accurate of {len(metrics.slots)} slots (--json has all):\n{slot_table}"
    return "\n\n".join([format_table(turn_rows), format_table(service_rows), slot_table])
