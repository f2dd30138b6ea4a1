"""The reading and checking of everything that a user passes, shared by every model."""
