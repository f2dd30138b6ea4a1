"""What is shown of an object detector."""
