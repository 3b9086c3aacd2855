"""Cast lists and facts about finished films, from any of several optional sources."""
