"""The observable models that views follow: a folder for each kind."""
