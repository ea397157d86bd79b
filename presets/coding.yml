# A coding agent in a sandbox: the default.
extends: ./minimal.yml
plugins:
  glob:
  grep:
  jobs:
  todo:
  ask-user:
  propose-plan:
  propose-plugin:
  web-fetch:
  web-search:

  recall:
  memory:
  distil:
  instructions:
  skills:
  propose-skill:
  mcp:
  hooks:
  runtimes:
  worktrees:
  roster:
  subagents:
  toolsets:
  reports:
  workflows:
  teams:
