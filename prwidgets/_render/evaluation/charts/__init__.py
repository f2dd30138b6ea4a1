"""The charts of an evaluation with two classes."""
