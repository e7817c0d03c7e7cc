"""The site's speed, each beside a baseline in the same run."""
