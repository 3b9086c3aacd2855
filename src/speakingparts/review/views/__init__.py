"""What the templates show, worked out from a reading."""
