"""Grounded Support: answers from your own documents, or a hand-off that says why not."""

import os

# Both libraries read these once, as they load, so they are set before any module of ours can import them. Workers
# inherit them. ONNX Runtime would send usage data and store a device id, and Hugging Face's client would call the
# hub even when it is told to use local files only.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
