- id: kindred
  name: kindred
  description: Stops a commit that adds a duplicate of existing Java code.
  entry: kindred check
  args: [--since, HEAD]
  language: python
  types: [java]
  # Each process would index the whole workspace.
  require_serial: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: "3.2.0"
