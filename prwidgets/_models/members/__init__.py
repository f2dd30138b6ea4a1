"""What the models that are mappings of evaluations share."""
