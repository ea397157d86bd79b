# PostgreSQL, a server and two workers on one machine. See docs/reference/deployment.md.
name: cinch

x-host: &host
  build: .
  restart: unless-stopped
  # Longer than the 25 s for which a host drains.
  stop_grace_period: 40s
  depends_on:
    postgres: { condition: service_healthy }
  environment:
    CINCH_DATABASE_URL: postgres://cinch:${POSTGRES_PASSWORD:?set it in .env, from `openssl rand -hex 32`}@postgres/cinch
    CINCH_TOKEN: ${CINCH_TOKEN:?set it in .env, from `openssl rand -hex 32`}
    CINCH_APPROVAL_KEY: ${CINCH_APPROVAL_KEY:?set it in .env, from `openssl rand -hex 32`}
    # Passed on where they are set.
    ANTHROPIC_API_KEY:
    OPENAI_API_KEY:
    DEEPSEEK_API_KEY:
    CINCH_BASE_URL:
    CINCH_API_KEY:
    CINCH_API:
    CINCH_MODEL:
  volumes:
    - home:/data
    - ${CINCH_WORKSPACE:-workspace}:/workspace
  cap_drop: [ALL]
  # bubblewrap makes a user namespace, mounts in it and needs a new /proc. Docker's defaults forbid each of those.
  security_opt:
    - no-new-privileges:true
    - seccomp=unconfined
    - apparmor=unconfined
    - systempaths=unconfined

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: cinch
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, from `openssl rand -hex 32`}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new database listens only on a socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, cinch]
      interval: 2s
      retries: 30

  server:
    <<: *host
    ports:
      - 127.0.0.1:3080:3080

  worker:
    <<: *host
    command: [worker]
    # The image's check is of HTTP, which a worker does not serve.
    healthcheck: { disable: true }
    deploy: { replicas: 2 }

volumes:
  database:
  home:
  workspace:
