"""What workers send. Nothing here runs in a request or in a move's transaction."""
