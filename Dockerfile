# Build the wheel first: uv build --wheel. See docs/operating.md.
FROM python:3.12-slim

ENV HF_HOME=/opt/models/hub GROUNDED_CACHE_DIR=/opt/models/cache GROUNDED_DATA_DIR=/data
RUN useradd --create-home --uid 1000 grounded && install -d -o grounded -m 700 /opt/models /data
RUN apt-get update && apt-get install --yes --no-install-recommends tesseract-ocr && rm -rf /var/lib/apt/lists/*

COPY requirements.lock dist/*.whl /opt/wheel/
# uv can take PyTorch's CPU build, where pip would take several gigabytes of CUDA.
RUN pip install --no-cache-dir --constraint /opt/wheel/requirements.lock uv \
    && uv pip install --system --no-cache --compile-bytecode --torch-backend cpu \
        --constraint /opt/wheel/requirements.lock /opt/wheel/*.whl

USER grounded
WORKDIR /data
RUN grounded models fetch --no-ollama

VOLUME /data
EXPOSE 8010
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:8010/health', timeout=25, trust_env=False).raise_for_status()"]
ENTRYPOINT ["grounded"]
CMD ["serve", "--host", "0.0.0.0"]
