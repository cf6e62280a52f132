# Scrapes the keeper, the watcher and the site, as the other files here run them. Copy it to /etc/prometheus, with
# alerts.yml. A target that does not answer raises an alert, so delete the job of a service that you do not run.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

alerting:
  alertmanagers:
    - static_configs:
        - targets: ["127.0.0.1:9093"]

scrape_configs:
  # botarena-metrics.service, for a keeper in cron or on the timer. Or a service: `arena keeper --metrics-port 9464`.
  - job_name: botarena-keeper
    static_configs:
      - targets: ["127.0.0.1:9464"]

  # For a watcher on another machine, put its private address here, and in ARENA_METRICS_HOST there.
  - job_name: botarena-watcher
    static_configs:
      - targets: ["127.0.0.1:9465"]

  - job_name: botarena-site
    static_configs:
      - targets: ["127.0.0.1:9466"]
