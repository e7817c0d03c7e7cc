"""What every page needs to know of its visitor, and the form that sets a preference."""
