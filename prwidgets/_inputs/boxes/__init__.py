"""Read true boxes, detections and the images that they are in."""
