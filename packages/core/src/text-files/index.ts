// For whatever changes a user's file and must keep its encoding and its line ends.
export * from './encoding'
export * from './line-ends'
