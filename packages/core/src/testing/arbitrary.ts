import fc from 'fast-check'

/** For property tests: text that is made of the pieces which matter to a parser. */
export function textOf(...pieces: string[]): fc.Arbitrary<string> {
  return fc.string({ unit: fc.constantFrom(...pieces), maxLength: 16 })
}
