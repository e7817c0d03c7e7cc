"""What keeps the lobby's sockets up to date."""
