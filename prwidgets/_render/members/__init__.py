"""The panels of members that each have a threshold: labels, groups and classes of boxes."""
