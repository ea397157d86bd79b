/** The first SIGTERM or SIGINT aborts `stop`, and the next `hurry`. */
export function catchSignals(): { stop: AbortSignal; hurry: AbortSignal } {
  const [stop, hurry] = [new AbortController(), new AbortController()]
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => (stop.signal.aborted ? hurry : stop).abort())
  return { stop: stop.signal, hurry: hurry.signal }
}
