"""The panels, dashboard and record of a review band."""
