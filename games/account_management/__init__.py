"""What is done to an account: settings, merging, bans, deletion and export."""
