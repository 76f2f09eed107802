"""The real pipeline, run on a small made-up web on loopback."""
