"""The dashboard, the alert rules and the docs name only metrics and labels that a gateway exports."""

import json
import re
from pathlib import Path

import pytest
import yaml

from slotwise.client import slotwise_pb2 as pb
from slotwise.serving.metrics import Metrics

ROOT = Path(__file__).parents[2]
METRIC_SELECTOR = re.compile(r"(slotwise_\w+)(?:\{(.*?)\})?")
SCRAPE_LABELS = {"job", "instance"}


@pytest.fixture(scope="module")
def families():
    metrics = Metrics()
    metrics.set_version("1", lambda: 0)
    metrics.record_reply(pb.TrackReply(version="1"), 0.01)
    for code in ("INTERNAL", "UNAVAILABLE", "RESOURCE_EXHAUSTED"):
        metrics.record_failure("1", code)
    return list(metrics.registry.collect())


def list_expressions():
    panels = json.loads((ROOT / "serve_deploy/grafana_dashboard.json").read_text())["panels"]
    [group] = yaml.safe_load((ROOT / "serve_deploy/prometheus_alerts.yaml").read_text())["groups"]
    return [query["expr"] for query in group["rules"] + [target for panel in panels for target in panel["targets"]]]


def test_expressions_select_series_that_exist(families):
    samples = [sample for family in families for sample in family.samples]
    for expression in list_expressions():
        selectors = METRIC_SELECTOR.findall(expression)
        assert selectors, expression
        grouping_labels = set(re.findall(r"\w+", " ".join(re.findall(r"by \((.*?)\)", expression))))
        for name, matchers in selectors:
            assert (label_sets := [sample.labels for sample in samples if sample.name == name]), name
            assert grouping_labels <= SCRAPE_LABELS | label_sets[0].keys(), expression
            for label, values in re.findall(r'(\w+)=~?"(.*?)"', matchers):
                assert label in SCRAPE_LABELS or set(values.split("|")) <= {one[label] for one in label_sets}, (
                    expression
                )


def test_each_metric_is_on_the_dashboard_and_in_the_docs(families):
    for path in ("serve_deploy/grafana_dashboard.json", "docs/serving.md"):
        text = (ROOT / path).read_text()
        assert [family.name for family in families if family.name not in text] == []
