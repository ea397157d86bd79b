export * from './rows'
export * from './seat'
