procedure: forever
name: uses itself
steps:
  - use: forever
