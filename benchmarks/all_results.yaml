# With this config the workflow makes every figure of docs/results.md. It takes about half an hour.
embedding_models:
  - sentence-transformers/all-MiniLM-L6-v2
  - sentence-transformers/all-MiniLM-L12-v2
  - intfloat/e5-small-v2
evaluation:
  cross_validate_speakers: true
