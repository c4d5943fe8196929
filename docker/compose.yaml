# Settings go in docker/.env. See docs/operators/deploying.md.
name: corner-office

x-corner-office: &corner-office
  image: corner-office
  # The `migrate` service builds the image.
  pull_policy: never
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  env_file: .env
  environment:
    CORNER_OFFICE_PUBLIC_URL: ${CORNER_OFFICE_PUBLIC_URL:?Set it in docker/.env}
    DATABASE_URL: postgresql://office@postgres:5432/office
    # The password is kept out of the URL, so that it needs no escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in docker/.env}
    REDIS_URL: redis://redis:6379/0
    # A proxy on the host arrives from the gateway of the network at the end of this file. If you
    # change that network, or the proxy is elsewhere, set FORWARDED_ALLOW_IPS in .env.
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-172.29.87.0/24}
  # Holds the secret key, which `migrate` makes and every process reads.
  volumes: ["data:/data"]
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-check: &check
  interval: 30s
  timeout: 20s
  retries: 3
  start_period: 60s

services:
  migrate:
    <<: *corner-office
    build: {context: .., dockerfile: docker/Dockerfile}
    pull_policy: build
    command: [corner-office, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *corner-office
    command: [corner-office, serve, --host, 0.0.0.0, --port, "8000", --no-setup-link]
    ports: ["127.0.0.1:${WEB_PORTS:-8000}:8000"]
    healthcheck:
      <<: *check
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://localhost:8000/healthz")

  worker:
    <<: *corner-office
    command: [corner-office, worker, --concurrency, "2"]
    stop_grace_period: 30s
    healthcheck:
      <<: *check
      # Every worker is asked, and the one in this container must be among those that answer.
      test:
        - CMD-SHELL
        - celery --app league.config.celery inspect ping --timeout 3 | grep -F "@$$(uname -n):"

  beat:
    <<: *corner-office
    command: [corner-office, beat]
    healthcheck:
      <<: *check
      # Beat cannot be pinged. If it stops, jobs become overdue and the strict health check fails.
      test:
        - CMD
        - python
        - -c
        - >-
          from urllib.request import Request, urlopen;
          urlopen(Request("http://web:8000/healthz?strict", headers={"Host": "localhost"}))

  postgres:
    image: postgres:17
    # By default PostgreSQL logs a failed statement and its row. Either may hold a hidden card.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: office
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in docker/.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *check
      interval: 5s
      # Check over TCP, because the temporary server of the first set-up does not answer there.
      test: [CMD, pg_isready, --host=127.0.0.1, --port=5432, --username=office]

  redis:
    image: redis:7.2-alpine
    command: [redis-server, --appendonly, "yes"]
    restart: unless-stopped
    volumes: ["redis:/data"]
    healthcheck:
      <<: *check
      interval: 5s
      test: [CMD, redis-cli, -e, -p, "6379", ping]

networks:
  default:
    ipam:
      config: [{subnet: 172.29.87.0/24}]

volumes:
  data:
  postgres:
  redis:
