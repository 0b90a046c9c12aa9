"""The demo, the terminal chat, the playground and the review page."""
