import { Store } from '../api/store'
import { connection } from '../connection/connection'

/** Why the page should be loaded again. That is left to the person, who may have unsaved work in it. */
export const outdated = new Store<'new-build' | 'missing-part' | undefined>(undefined)

const ownScript = document.querySelector('script[type=module]')?.getAttribute('src') ?? ''

async function lookForNewBuild(): Promise<void> {
  const reply = await fetch('/')
  if (reply.ok && !(await reply.text()).includes(ownScript)) outdated.set('new-build')
}

// A browser does not ask twice for a module that failed to load.
addEventListener('vite:preloadError', () => {
  outdated.set(outdated.get() ?? 'missing-part')
  lookForNewBuild().catch(() => {})
})

let wasLost = false
connection.state.subscribe(() => {
  if (wasLost && connection.state.get() === 'open') lookForNewBuild().catch(() => {})
  wasLost = connection.state.get() === 'lost'
})
