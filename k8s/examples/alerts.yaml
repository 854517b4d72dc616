# Prometheus alerting rules. With the Prometheus Operator, put `groups` in the spec of a PrometheusRule.
groups:
  - name: tocsin
    rules:
      - alert: TocsinPipelineStalled
        expr: |
          sum(increase(tocsin_pipeline_documents_total{stage="received"}[15m]))
            - (sum(increase(tocsin_pipeline_documents_total{stage="rejected"}[15m])) or vector(0)) > 0
          unless sum(increase(tocsin_pipeline_documents_total{stage="stored"}[15m])) > 0
        for: 10m
        annotations: {summary: "Documents arrive, and none is stored."}
      - alert: TocsinNothingArrives
        expr: |
          count(tocsin_feed_age_seconds{health!="paused"}) > 0
          unless sum(increase(tocsin_pipeline_documents_total{stage="stored"}[24h])) > 0
        for: 1h
        annotations: {summary: "There are feeds, and no document has been stored for a day."}
      - alert: TocsinSignalsLag
        expr: min_over_time(tocsin_index{what="pending"}[30m]) == 1
        for: 30m
        annotations: {summary: "The signals have lagged behind the stored documents for an hour."}
      - alert: TocsinFeedDown
        expr: max by (source) (tocsin_feed_age_seconds{health=~"dead|overdue|silent"})
        for: 15m
        annotations: {summary: "The feed {{ $labels.source }} brings nothing, which looks like a quiet week."}
      - alert: TocsinIndexUnreadable
        expr: absent(tocsin_index{what="signals"})
        for: 10m
        annotations: {summary: "The gateway, the signals service or the index does not answer."}
      - alert: TocsinCallsFail
        expr: |
          sum(rate(tocsin_calls_total{side!="service", code=~"INTERNAL|UNAVAILABLE|DATA_LOSS"}[10m]))
            / sum(rate(tocsin_calls_total{side!="service"}[10m])) > 0.05
        for: 10m
        annotations: {summary: "More than one call in twenty fails at the gateway."}
