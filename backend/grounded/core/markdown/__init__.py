"""The blocks, sentences and labels of Markdown."""
