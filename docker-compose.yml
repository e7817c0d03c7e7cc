# docs/operating.md says how to start it. tests/cluster runs these commands as plain processes.
name: wordgames

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # Unlike the default, it rotates.

x-app: &app
  <<: *service
  image: wordgames-app
  pull_policy: never # `prepare` builds it.
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["data:/data"]
  depends_on:
    prepare: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
  environment:
    SECRET_KEY: ${SECRET_KEY:?Put it in .env, as docs/operating.md shows}
    DATABASE_URL: postgres://wordgames:${POSTGRES_PASSWORD:?Put it in .env}@postgres/wordgames
    REDIS_URL: redis://redis/0
    ALLOWED_HOSTS: ${DOMAIN:-localhost},localhost
    WORDGAMES_HTTPS: ${WORDGAMES_HTTPS:-on}
    # Only the proxy publishes a port, and it overwrites whatever a caller forwards. It comes
    # over IPv4, whichever way the visitor came.
    WORDGAMES_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    EMAIL_URL: ${EMAIL_URL:-}
    WORDGAMES_SITE_URL: ${WORDGAMES_SITE_URL:-}
    WORDGAMES_DOMAIN: ${DOMAIN:-} # The line above defaults to it.
    WORDGAMES_SITE_NAME: ${WORDGAMES_SITE_NAME:-}
    WORDGAMES_CONTACT: ${WORDGAMES_CONTACT:-}
    WORDGAMES_PUSH_HOSTS: ${WORDGAMES_PUSH_HOSTS:-}
    DEFAULT_FROM_EMAIL: ${DEFAULT_FROM_EMAIL:-}
    WORDGAMES_DATABASE_POOL: ${WORDGAMES_DATABASE_POOL:-}
    WORDGAMES_LOG_LEVEL: ${WORDGAMES_LOG_LEVEL:-}
    WORDGAMES_METRICS_TOKEN: ${WORDGAMES_METRICS_TOKEN:-}
    WORDGAMES_RATE_LIMITS: ${WORDGAMES_RATE_LIMITS:-}
    WORDGAMES_TIME_ZONE: ${WORDGAMES_TIME_ZONE:-}
    WORDGAMES_TURN_SECONDS: ${WORDGAMES_TURN_SECONDS:-}

services:
  postgres:
    <<: *service
    # Text is indexed in the C library's order, which another release of Debian may change.
    image: postgres:15-trixie
    # A frozen process must not hold a game's lock for ever, and a statement that fails may name
    # a game's secret. After a crash it would sync its files one by one, for seconds.
    command: >-
      postgres -c max_connections=200 -c idle_in_transaction_session_timeout=60s
      -c log_min_error_statement=panic -c log_error_verbosity=terse
      -c recovery_init_sync_method=syncfs
    environment:
      POSTGRES_USER: wordgames
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put it in .env}
    shm_size: 256mb
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which is closed while a new database is being set up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, wordgames]
      interval: 5s
      start_period: 60s

  redis:
    <<: *service
    image: redis:7-bookworm
    # It keeps nothing that can't be lost.
    command: redis-server --save "" --maxmemory 256mb --maxmemory-policy allkeys-lru
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  prepare:
    <<: *app
    build: .
    pull_policy: build
    restart: "no"
    command: wordgames prepare
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *app
    command: >-
      daphne --endpoint tcp:8000:interface=0.0.0.0:backlog=1024 --verbosity 0
      --websocket-max-message-size 262144 --websocket-max-frame-size 262144
      wordgames.asgi:application
    deploy:
      replicas: ${WEB_REPLICAS:-2}
    healthcheck:
      # This also shows whether beat and the clock worker are doing their job.
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen("http://localhost:8000/healthz")
      interval: 15s
      timeout: 10s
      start_period: 30s

  clock:
    <<: *app
    command: celery -A wordgames worker --queues clock --concurrency 2 --without-mingle
    deploy:
      replicas: ${CLOCK_REPLICAS:-1}

  computer:
    <<: *app
    command: >-
      celery -A wordgames worker --queues computer --concurrency ${THINKERS:-2} --without-mingle

  slow:
    <<: *app
    # No game waits for it, so it lets the others start first, and has the processor after them.
    command: >-
      sh -c "sleep 5;
      exec nice celery -A wordgames worker --queues slow --concurrency 4 --without-mingle"
    cpu_shares: 128

  beat:
    <<: *app
    command: celery -A wordgames beat

  backup:
    <<: *service
    image: postgres:15-trixie
    init: true
    cap_drop: [ALL]
    # To read the script and write the dumps, whoever owns their folders.
    cap_add: [CHOWN, DAC_OVERRIDE]
    entrypoint: [bash, /deploy/backups]
    command: schedule
    stop_signal: SIGTERM
    working_dir: /backups
    environment:
      PGHOST: postgres
      PGUSER: wordgames
      PGDATABASE: wordgames
      PGPASSWORD: ${POSTGRES_PASSWORD:?Put it in .env}
      BACKUP_HOURS: ${BACKUP_HOURS:-24}
      BACKUP_KEEP: ${BACKUP_KEEP:-14}
    volumes:
      - ./deploy:/deploy:ro
      - ${BACKUP_FOLDER:-./backups}:/backups
    tmpfs: [/var/lib/postgresql/data] # Or the image would make a volume for it.
    depends_on:
      postgres: { condition: service_healthy }

  proxy:
    <<: *service
    image: caddy:2
    cap_drop: [ALL]
    # The second lets it read a checkout that only its owner may.
    cap_add: [NET_BIND_SERVICE, DAC_OVERRIDE]
    ports: ["80:80", "443:443", "443:443/udp"]
    networks: [default, edge]
    environment:
      SITE_ADDRESS: ${SITE_ADDRESS:-${DOMAIN:-localhost}}
      WORDGAMES_SITE_NAME: ${WORDGAMES_SITE_NAME:-}
    volumes:
      - ./deploy:/etc/caddy:ro
      - certificates:/data
    depends_on: [web]
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "80"]
      interval: 15s

networks:
  # If the proxy had no IPv6 address, Docker would relay every IPv6 visitor from one IPv4 address,
  # and they would share its rate limits.
  edge:
    enable_ipv6: ${IPV6:-true}
    ipam:
      config:
        - subnet: ${IPV6_SUBNET:-fd77:6f72:6467::/64}

volumes:
  data:
  postgres:
  certificates:
