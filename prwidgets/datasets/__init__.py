"""Small scored data sets that need no download.

Each table is a fresh pandas frame. CREDITS.md, beside this file, gives the sources and licences.
"""

from ._bundled import adult, lemons, sonar, spam
from ._checkpoint import checkpoint
from ._comments import comments
from ._lemon_scene import lemon_scene
from ._payments import payments

__all__ = ["adult", "checkpoint", "comments", "lemon_scene", "lemons", "payments", "sonar", "spam"]
