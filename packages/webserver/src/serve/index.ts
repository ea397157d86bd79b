export * from './rows'
