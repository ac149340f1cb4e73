# docker compose up                  serves on port 3339
# docker compose run --rm client     plays on that server
services:
  server:
    build: .
    restart: unless-stopped
    ports:
      - "3339:3339"
    volumes:
      - data:/data

  client:
    build: .
    profiles: [client]
    depends_on: [server]
    entrypoint: [ttt]
    command: [play]
    environment:
      TTT_SERVER: server
    stdin_open: true
    tty: true
    volumes:
      - tokens:/data

volumes:
  data:
  tokens:
