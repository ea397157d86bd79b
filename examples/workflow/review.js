// Review the changed files side by side, then fix what is serious
const base = args.base ?? 'HEAD'
const Findings = {
  type: 'object',
  properties: { serious: { type: 'array', items: { type: 'string' } } },
  required: ['serious'],
}

phase('Find the changes')
const files = await agent(`List the files that differ from ${base} in git, at most 20.`, {
  schema: { type: 'array', items: { type: 'string' }, maxItems: 20 },
})

phase('Review')
const reviews = await Promise.all(
  files.map((file) =>
    agent(`Review ${file} for bugs. ${args.text ?? ''}`, { agent: 'reviewer', label: file, schema: Findings }),
  ),
)
const serious = reviews.flatMap((review, index) => review.serious.map((finding) => `${files[index]}: ${finding}`))
log(`Files: ${files.length}. Serious findings: ${serious.length}.`)
if (serious.length === 0) return 'Nothing serious.'

phase('Fix')
const summary = await agent(`Fix these:\n${serious.join('\n')}`)
const { ok, output } = await check(args.check ?? 'npm test')
if (!ok) throw new Error(`The tests fail after the fixes:\n${output}`)
return summary
