"""The pages around the games: home, rules, and what makes the site an app."""
