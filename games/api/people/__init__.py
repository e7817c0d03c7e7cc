"""The routers about players: who they are, their records, friends and notifications."""
