# Alert rules for the metrics of `slotwise serve --metrics-port`. List this file under Prometheus's `rule_files`.
# The thresholds are starting points: set them from a week of your own traffic.
groups:
  - name: slotwise
    rules:
      - alert: SlotwiseDown
        expr: absent(slotwise_healthy == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No gateway is healthy. See Ray Serve's logs.
      - alert: SlotwiseGatewayUnhealthy
        expr: slotwise_healthy == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A deployment does not respond to the gateway {{ $labels.instance }}.
      - alert: SlotwiseErrors
        expr: |
          sum by (job) (rate(slotwise_turns_total{code=~"INTERNAL|UNAVAILABLE"}[5m]))
            / sum by (job) (rate(slotwise_turns_total[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 1% of turns fail in the server. See Ray Serve's logs.
      - alert: SlotwiseOverloaded
        expr: sum by (job) (rate(slotwise_turns_total{code="RESOURCE_EXHAUSTED"}[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Turns are rejected because a queue is full. Raise max_replicas, or add nodes.
      - alert: SlotwiseSlow
        expr: histogram_quantile(0.99, sum by (job, le) (rate(slotwise_turn_seconds_bucket[5m]))) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The 99th percentile of latency is over 1 s.
      - alert: SlotwiseVersionsDiffer
        expr: count by (job) (count by (job, version) (slotwise_model_info)) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Gateways serve different versions.
      - alert: SlotwiseLowConfidence
        expr: |
          sum by (job, version) (increase(slotwise_turn_confidence_bucket{le="0.5"}[1h]))
            / (sum by (job, version) (increase(slotwise_turn_confidence_count[1h])) > 100) > 0.3
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Over 30% of the turns of {{ $labels.version }} have a confidence of at most 0.5. Run `slotwise review`.
      - alert: SlotwiseUnresolved
        expr: |
          sum by (job, version) (increase(slotwise_unresolved_turns_total[1h]))
            / (sum by (job, version) (increase(slotwise_turn_confidence_count[1h])) > 100) > 0.2
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Over 20% of the turns of {{ $labels.version }} ask for something that the ontology lacks.
      - alert: SlotwiseDialogueLogLosesTurns
        expr: sum by (job, instance) (rate(slotwise_logged_turns_total{outcome=~"dropped|failed"}[5m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The dialogue log of {{ $labels.instance }} loses turns. Check its disk.
