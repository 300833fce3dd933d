"""The small local models. Sentence Transformers loads them, and ONNX Runtime runs them."""
