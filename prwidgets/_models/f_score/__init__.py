"""A precision and a recall that belong to no data, for the map of F scores."""
