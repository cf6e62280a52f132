# Prometheus alert rules for `arena keeper` and `arena watch`, run with --metrics-port.
# Add this file to `rule_files`, and scrape each service in a job whose name begins with "botarena".
groups:
  - name: botarena
    rules:
      - alert: ArenaServiceDown
        expr: up{job=~"botarena.*"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} does not answer. Check that the service runs."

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

      - alert: ArenaKeeperLosingMoney
        expr: increase(arena_keeper_spent_ether_total[6h]) - increase(arena_keeper_earned_ether_total[6h]) > 0.001
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} lost {{ $value | humanize }} ETH in six hours. See --wait-for-profit and --max-fee."

      - alert: ArenaResultOverturned
        expr: increase(arena_keeper_battles_total{event="overturned"}[1h]) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} overturned a wrong result, so a keeper is suspended. Run `arena status`."
