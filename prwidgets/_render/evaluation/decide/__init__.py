"""The Decide tab."""
