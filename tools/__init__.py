"""Scripts that make the repository's pictures. They need the `dev` extra and Chromium."""
