"""All I/O: SQL, Chroma, models, Ollama, file parsers and outgoing HTTP."""
