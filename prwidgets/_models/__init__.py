"""Input checks, and the observable models that views follow."""
