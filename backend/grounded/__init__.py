"""Grounded Support: answers from your own documents, or a hand-off that says why not."""

import os

# Libraries read these once, as they load, so they are set before any module of ours can import one. Workers inherit
# them.
os.environ |= {
    # ONNX Runtime would send usage data and store a device id.
    "ORT_DISABLE_TELEMETRY": "1",
    # Hugging Face's client would call the hub even when it is told to use local files only.
    "HF_HUB_DISABLE_TELEMETRY": "1",
    # Its downloader has a switch of its own, and would report on each transfer.
    "HF_XET_TELEMETRY_ENABLED": "0",
    # Chroma, FastAPI and MCP would send traces to a collector that the environment names for other programs.
    "OTEL_SDK_DISABLED": "true",
}
