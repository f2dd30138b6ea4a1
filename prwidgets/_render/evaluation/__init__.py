"""What is shown of an evaluation with two classes."""
