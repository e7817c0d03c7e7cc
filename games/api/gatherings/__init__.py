"""The routers of clubs and tournaments."""
