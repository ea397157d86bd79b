export * from './front-matter'
export * from './reader'
