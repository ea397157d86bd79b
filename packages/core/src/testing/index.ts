// The kit as Cinch's own tests use it, under vitest.
import { onTestFinished } from 'vitest'
import { cleanUpWith } from './kit'

cleanUpWith(onTestFinished)

export * from './git'
export * from './kit'
export * from './needs'
export * from './ports'
