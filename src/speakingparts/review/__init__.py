"""The review page: a web app on loopback, in which a person reads the evidence and corrects it."""
