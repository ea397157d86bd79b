# A lead that only delegates, to teammates that code.
extends: ./coding.yml
plugins:
  teams: { config: { coordinate: true } }
