"""How numbers and phrases are written."""
