"""Games that are played on a device, with or without a network."""
