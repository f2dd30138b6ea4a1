"""Tests of whether two evaluations differ. docs/methods.md gives the methods."""
