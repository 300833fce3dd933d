# The server and Ollama. The profiles `postgres` and `chroma` add those. See docs/operating.md.
name: grounded-support

services:
  grounded:
    build: .
    image: grounded-support
    # A server takes its duties back after a restart by this name.
    hostname: grounded
    init: true
    restart: unless-stopped
    # Loopback only: a proxy with TLS belongs in front.
    ports: ["127.0.0.1:8010:8010"]
    env_file:
      - path: .env
        required: false
    # These win over .env, whose paths and Ollama are those of the host.
    environment:
      GROUNDED_DATA_DIR: /data
      GROUNDED_CACHE_DIR: /opt/models/cache
      GROUNDED_OLLAMA_URL: http://ollama:11434
    volumes:
      - data:/data
      # Folders to ingest, and the files of tools, channels and workspaces.
      - ./team:/team:ro
    depends_on:
      ollama:
        condition: service_healthy
      postgres:
        condition: service_healthy
        required: false
      chroma:
        condition: service_started
        required: false

  ollama:
    image: ollama/ollama:0.24.0
    restart: unless-stopped
    environment:
      OLLAMA_NO_CLOUD: "1"
    volumes: ["ollama:/root/.ollama"]
    healthcheck:
      test: ["CMD", "ollama", "list"]
      interval: 5s

  postgres:
    profiles: [postgres]
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: grounded
      # The image refuses to start without one.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "grounded"]
      interval: 5s

  chroma:
    profiles: [chroma]
    image: chromadb/chroma:1.5.9
    restart: unless-stopped
    volumes: ["chroma:/data"]

volumes:
  data:
  ollama:
  postgres:
  chroma:
