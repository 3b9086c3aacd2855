"""Our decider: a trained model judges each reply of one woman to another."""
