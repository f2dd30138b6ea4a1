"""The search for slices of rows in which one kind of mistake is unusually common."""
