"""Our method for novels: characters, speech tags, and a trained model of who speaks."""
