"""How far the four counts vary when rows have weights, strata or clusters."""
