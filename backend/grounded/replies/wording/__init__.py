"""Has the chat model word an answer."""
