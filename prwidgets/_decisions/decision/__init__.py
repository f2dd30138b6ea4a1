"""A rule with its reasons: what it holds, its file, its use and its check."""
