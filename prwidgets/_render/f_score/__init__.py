"""What the map of F scores shows."""
