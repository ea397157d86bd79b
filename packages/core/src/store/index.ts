// What another implementation of `store` shares with SQLite's.
export { isPrefix, type Term, wordsOf } from './query'
export * from './search'
export * from './searchable'
export * from './summary'
