# Makes the accuracy tables of docs/results.md. It takes about 45 minutes on two cores.
embedding_models:
  - sentence-transformers/all-MiniLM-L6-v2
  - intfloat/e5-small-v2
evaluation:
  cross_validate_speakers: true
