"""Games as they are watched: snapshots, the socket, and the web side's heartbeat."""
