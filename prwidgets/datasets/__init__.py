"""Small scored data sets that need no download.

Each table is a fresh pandas frame. CREDITS.md, beside this file, gives the sources and licences.
"""

from ._bundled import adult, lemons, sonar, spam
from ._checkpoint import checkpoint
from ._comments import comments
from ._payments import payments

__all__ = ["adult", "checkpoint", "comments", "lemons", "payments", "sonar", "spam"]
