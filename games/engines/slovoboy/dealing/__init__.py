"""What steers the dealer from outside its own simulations."""
