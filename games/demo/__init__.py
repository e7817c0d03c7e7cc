"""Made-up players and games, for screenshots and benchmarks."""
