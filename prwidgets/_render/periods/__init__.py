"""The panels, dashboard and record of one model over time."""
