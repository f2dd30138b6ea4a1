"""Panels that any kind of model can use or build on."""
