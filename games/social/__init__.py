"""Friends and blocks, and so who may meet whom."""
