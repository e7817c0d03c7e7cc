"""The pages of a club: for those who join it, its members and its leaders."""
