# Team mode on one machine. Put ESTOPPEL_HOSTNAME and POSTGRES_PASSWORD (letters and digits) in deploy/.env, then:
#   docker compose -f deploy/compose.yaml up -d --build
#   docker compose -f deploy/compose.yaml logs web    # the one-time link for the first account
name: estoppel

x-desk: &desk
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  init: true
  volumes:
    - data:/data
  env_file: .env  # any other setting goes there too, such as the hosted model's
  environment: &environment
    DATABASE_URL: postgresql://estoppel:${POSTGRES_PASSWORD:?Set it in deploy/.env}@postgres/estoppel
    REDIS_URL: redis://redis:6379/0
    ESTOPPEL_URL: https://${ESTOPPEL_HOSTNAME:?Set it in deploy/.env}
    # The web service publishes no port, so only the proxy can reach it.
    ESTOPPEL_TRUSTED_PROXY: "*"
    ESTOPPEL_TIME_ZONE: ${ESTOPPEL_TIME_ZONE:-UTC}
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *desk
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz', timeout=10)"]
      interval: 30s
      start_period: 60s

  reader:
    <<: *desk
    command: [worker, --queue, quick, --queue, reading]

  # Add more with: docker compose up -d --scale ocr=4
  ocr:
    <<: *desk
    command: [worker, --queue, ocr]
    environment:
      <<: *environment
      OMP_NUM_THREADS: "1"

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${ESTOPPEL_HOSTNAME}", --to, "web:8000"]
    ports: ["80:80", "443:443"]
    volumes:
      - proxy:/data

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: estoppel
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, estoppel]
      interval: 5s

  # It carries only job ids, and the job table sends them again, so it needs no volume.
  redis:
    image: redis:7.2
    restart: unless-stopped
    command: [redis-server, --save, "", --appendonly, "no"]

volumes:
  data:
  postgres:
  proxy:
