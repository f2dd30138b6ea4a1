"""Boxes in images: their overlaps, their matching, and the figures of COCO."""
