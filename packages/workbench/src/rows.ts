import type { Rows } from '@cinch/core'

/** What `cinch serve` adds to the preset for the workbench. */
export const WORKBENCH_ROWS: Rows = {
  gui: true,
  'web-app': true,
  chat: true,
  'file-search': true,
  composer: true,
  'first-run': true,
  sidebar: true,
  changes: true,
  files: true,
  trajectory: true,
  settings: true,
  'channels-page': true,
  'team-board': true,
  'roster-page': true,
  tree: true,
  'workflows-view': true,
  'cases-page': true,
  'code-map-page': true,
  'projects-page': true,
}
