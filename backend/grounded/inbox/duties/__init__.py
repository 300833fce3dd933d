"""What the server does by itself: polling, drafting and notifying."""
