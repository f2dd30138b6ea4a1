"""Tests of whether two evaluations differ. docs/comparing.md gives the methods."""
