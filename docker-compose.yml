# docker compose up --build --detach --wait. The manual is docs/docker.md.
name: mapgrade

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging: {driver: local}  # unlike the default, this one rotates

x-portal-image: &portal-image
  <<: *confined
  build:
    context: .
    target: portal
    args: &base
      BASE: ${MAPGRADE_BASE_IMAGE:-python:3.10-slim-bookworm}
  init: true
  tmpfs: [/tmp]

x-settings: &settings
  MAPGRADE_SECRETS: /secrets/mapgrade
  MAPGRADE_PUBLIC_URL: ${MAPGRADE_PUBLIC_URL:-http://localhost:${MAPGRADE_PORT:-8000}}
  MAPGRADE_SMTP_URL: ${MAPGRADE_SMTP_URL:-}
  MAPGRADE_MAIL_FROM: ${MAPGRADE_MAIL_FROM:-}
  MAPGRADE_MAIL_PER_MINUTE: ${MAPGRADE_MAIL_PER_MINUTE:-}
  MAPGRADE_LEASE_SECONDS: ${MAPGRADE_LEASE_SECONDS:-}
  MAPGRADE_PACKAGES: ${MAPGRADE_PACKAGES:-}
  MAPGRADE_LOG_FORMAT: ${MAPGRADE_LOG_FORMAT:-}

services:
  secrets:
    <<: *portal-image
    command: [python, /opt/mapgrade/deploy/make_secrets.py, /secrets]
    restart: "no"
    network_mode: none
    volumes:
      - mapgrade-secrets:/secrets/mapgrade
      - postgres-secrets:/secrets/postgres
      - redis-secrets:/secrets/redis

  postgres:
    <<: *confined
    image: ${MAPGRADE_POSTGRES_IMAGE:-postgres:17-bookworm}
    user: postgres
    environment:
      POSTGRES_USER: mapgrade
      POSTGRES_PASSWORD_FILE: /secrets/postgres/password
    # Each slot of each worker holds connections, and the default is 100.
    command: [postgres, -c, max_connections=300]
    shm_size: 256m
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    volumes:
      - database:/var/lib/postgresql/data
      - postgres-secrets:/secrets/postgres:ro
    networks: [inside]
    depends_on:
      secrets: {condition: service_completed_successfully}
    healthcheck:
      # Over TCP, since the server that only makes the database answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mapgrade]
      interval: 5s
      start_period: 1m

  redis:
    <<: *confined
    image: ${MAPGRADE_REDIS_IMAGE:-redis:7-bookworm}
    user: redis
    # Nothing in Redis needs to last: the sweeper wakes the workers again.
    command: [redis-server, /secrets/redis/redis.conf, --save, ""]
    tmpfs: ["/data:mode=1777"]
    volumes:
      - redis-secrets:/secrets/redis:ro
    networks: [inside]
    depends_on:
      secrets: {condition: service_completed_successfully}
    healthcheck:
      test: [CMD-SHELL, "REDISCLI_AUTH=$$(cat /secrets/redis/password) redis-cli ping | grep -q PONG"]
      interval: 5s

  migrate:
    <<: *portal-image
    command: [mapgrade, migrate]
    restart: "no"
    environment: *settings
    volumes:
      - mapgrade-secrets:/secrets/mapgrade:ro
    networks: [inside]
    depends_on:
      postgres: {condition: service_healthy}

  portal:
    <<: *portal-image
    command: [mapgrade, serve, --no-worker, --host, 0.0.0.0]
    environment:
      <<: *settings
      MAPGRADE_METRICS_TOKEN: ${MAPGRADE_METRICS_TOKEN:-}
      MAPGRADE_WEB_SERVERS: ${MAPGRADE_WEB_SERVERS:-}
      # A proxy on the host arrives from this network's gateway, and not from loopback.
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-${MAPGRADE_SUBNET:-172.16.86.0/28}}
    ports:
      - ${MAPGRADE_BIND:-127.0.0.1}:${MAPGRADE_PORT:-8000}:8000
    volumes:
      - data:/data
      - mapgrade-secrets:/secrets/mapgrade:ro
    networks: [front, inside]
    depends_on:
      migrate: {condition: service_completed_successfully}
      redis: {condition: service_healthy}
    stop_grace_period: 20s
    healthcheck:
      test: [CMD, python, /opt/mapgrade/deploy/health.py, portal]
      interval: 10s
      start_period: 1m

  worker:
    <<: *confined
    build:
      context: .
      target: worker
      args:
        <<: *base
        SPARK: ${MAPGRADE_SPARK:-yes}
    command: [mapgrade, worker]
    init: true
    deploy:
      replicas: ${MAPGRADE_WORKERS:-1}
    environment:
      <<: *settings
      MAPGRADE_PORTAL_URL: http://portal:8000
      MAPGRADE_ENGINE: ${MAPGRADE_ENGINE:-hadoop}
      MAPGRADE_IDLE_SECONDS: ${MAPGRADE_IDLE_SECONDS:-}
      MAPGRADE_SLOTS: ${MAPGRADE_SLOTS:-}
    security_opt:
      - no-new-privileges:true
      # Docker's filter refuses new namespaces, mount and pivot_root, of which a jail is made.
      - seccomp=./deploy/seccomp.json
      # Docker's AppArmor profile denies every mount, even in a namespace of one's own.
      - apparmor=${MAPGRADE_APPARMOR:-unconfined}
      # Each JVM gets a new /proc, which Linux refuses while parts of this one are masked.
      - systempaths=unconfined
    tmpfs: [/tmp]
    volumes:
      # Unnamed, so that each replica has its own. None holds anything that needs keeping.
      - /data
      - /opt/mapgrade/cache/datasets
      - /opt/mapgrade/cache/libraries
      - /opt/mapgrade/cache/packages
      - mapgrade-secrets:/secrets/mapgrade:ro
    networks: [inside, mail]
    depends_on:
      portal: {condition: service_healthy}
    stop_grace_period: 20s
    healthcheck:
      test: [CMD, python, /opt/mapgrade/deploy/health.py, worker]
      interval: 30s
      start_period: 1m

networks:
  front:
    ipam:
      config: [{subnet: "${MAPGRADE_SUBNET:-172.16.86.0/28}"}]
  inside: {internal: true}
  mail: {}  # the workers' way out, for mail and for a problem's libraries and packages

volumes:
  data:
  database:
  mapgrade-secrets:
  postgres-secrets:
  redis-secrets:
