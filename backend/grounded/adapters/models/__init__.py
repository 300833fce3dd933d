"""The small local models. Sentence Transformers loads them, and ONNX Runtime runs an int8 copy."""

from grounded.adapters.models.classifier import LocalPairClassifier
from grounded.adapters.models.embedder import LocalEmbedder

__all__ = ["LocalEmbedder", "LocalPairClassifier"]
