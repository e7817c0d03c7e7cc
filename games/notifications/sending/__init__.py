"""What workers send, and the key that signs it. No move waits for any of this."""
