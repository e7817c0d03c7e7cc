"""The bell's page, its settings, and unsubscribing."""
