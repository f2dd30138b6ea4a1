"""What views show, with no widget library: markup, frames, charts and the player."""
