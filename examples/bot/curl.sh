#!/bin/sh
# The gateway from a shell. Start `cinch serve`, and set CINCH_TOKEN.
set -eu
cinch_api() {
  path=$1
  shift
  curl -sSN "${CINCH_URL:-http://127.0.0.1:3080}/api/v1/$path" -H "Authorization: Bearer $CINCH_TOKEN" "$@"
  echo
}

# Wait for an answer. The same sessionId continues the conversation.
cinch_api task -d '{"prompt": "What does this project do?", "sessionId": "curl"}'

# Store a task and come back for it.
task=$(cinch_api task -d '{"prompt": "And how is it tested?", "sessionId": "curl", "wait": false}' |
  sed 's/.*"taskId":"\([^"]*\)".*/\1/')
cinch_api "tasks/$task?wait=true"

# Stream one.
cinch_api task -d '{"prompt": "Sum that up.", "sessionId": "curl", "stream": true}'

# Call one tool, with no model.
cinch_api mcp/tool -d '{"name": "glob", "arguments": {"pattern": "*.md"}}'

# List what waits for a person. To decide:
#   cinch_api approvals/ID -H "X-Approval-Key: $CINCH_APPROVAL_KEY" -d '{"decision": "allow"}'
cinch_api approvals
