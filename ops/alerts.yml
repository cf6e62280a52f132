# Prometheus alert rules for the keeper, the watcher and the site. prometheus.yml scrapes what they need.
# In another configuration, give each job a name that begins with "botarena".
groups:
  - name: botarena
    rules:
      - alert: ArenaServiceDown
        expr: up{job=~"botarena.*"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer. Check that the service runs."

      # The exporter of a keeper in cron answers whether or not the keeper runs.
      - alert: ArenaKeeperStopped
        expr: time() - arena_keeper_report_time_seconds > 300
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} has ended no pass for {{ $value | humanizeDuration }}. Check its schedule and its log."

      - alert: ArenaMetricsMissing
        expr: up{job=~"botarena.*"} == 1 unless on (job, instance) (arena_keeper_healthy or arena_site_healthy)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} has no metrics of Botarena. Check the port, or that the keeper writes its --metrics-file."

      - alert: ArenaKeeperStuck
        expr: arena_keeper_healthy == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} gets no work done. Its log says why."

      - alert: ArenaKeeperNeedsPerson
        expr: arena_keeper_problem{code=~"no-funds|not-keeper|small-bond|unknown-code|unknown-league|referee-differs"} == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} has the problem {{ $labels.code }}, which will not pass. Its log has the remedy."

      - alert: ArenaKeeperHeldUp
        expr: avg_over_time(arena_keeper_problem{code=~"rpc|beacon|clock-lag|fee-ceiling|not-mined|reverted"}[10m]) > 0.5
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has had the problem {{ $labels.code }} for most of ten minutes."

      - alert: ArenaKeeperWarning
        expr: arena_keeper_problem{code=~"low-balance|idle-unknown-league"} == 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} warns of {{ $labels.code }}. Its log has the remedy."

      # increase() misses what a counter already holds when it is first scraped, or first after a restart. So these two
      # rules also take the whole of a counter that began, or was first seen, within their window.
      - alert: ArenaKeeperLosingMoney
        expr: |
          (
            (arena_keeper_spent_ether_total - arena_keeper_earned_ether_total > 0.001)
            unless (time() - arena_keeper_start_time_seconds > 6 * 3600 and last_over_time(arena_keeper_spent_ether_total[1d] offset 6h))
          )
          or increase(arena_keeper_spent_ether_total[6h]) - increase(arena_keeper_earned_ether_total[6h]) > 0.001
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has lately lost {{ $value | humanize }} ETH. See --wait-for-profit and --max-fee."

      - alert: ArenaResultOverturned
        expr: |
          increase(arena_keeper_battles_total{event="overturned"}[1h]) > 0
          or (arena_keeper_battles_total{event="overturned"} > 0 unless last_over_time(arena_keeper_battles_total[1d] offset 1h))
          or (arena_keeper_battles_total{event="overturned"} > 0 and on (job, instance) time() - arena_keeper_start_time_seconds < 3600)
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} overturned a wrong result, so a keeper is suspended. Run `arena status`."

      - alert: ArenaSiteStuck
        expr: arena_site_healthy == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "The site at {{ $labels.instance }} does not follow the chain, or has lost its store. Its log says why."

      - alert: ArenaSiteBehind
        expr: arena_site_status{status="behind"} == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "The site at {{ $labels.instance }} has been behind the chain for 15 minutes. Check its node and its store."
