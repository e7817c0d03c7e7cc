from accounts import signals

# A guest has no rating, and opponents' ratings were worked out from a banned or deleted player's.
for change in (signals.merged, signals.banned, signals.erased):
    signals.leaves(
        change, "ratings.Rating.user", "ratings.RatingChange.user", "ratings.RatingChange.opponent"
    )
