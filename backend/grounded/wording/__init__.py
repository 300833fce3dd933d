"""Words an answer, and checks each sentence against what it cites."""
