import { randomUUID } from 'node:crypto'
import { CinchError, headOf, type Secrets, sha256, tailOf } from '@cinch/core'
import { redact } from './redact'
import type { Report } from './report'
import type { Repository } from './repository'
import { digest, essenceOf, isComplete } from './signals/fingerprint'
import { type Frame, formatFrame, isLibrary, localize, parseFrame, type Trace } from './signals/frames'
import { describeFailure, failuresIn, isJunit, nameOf, traceOf } from './signals/junit'
import { traceIn } from './signals/traces'
import type { Observation, Signals, Submission } from './types'

const SHOWN_LENGTH = 10_000
const MAX_FRAMES = 20
const MAX_KEYWORDS = 20

export interface Observed {
  observation: Observation
  original: string
  signature: string
}

type Fit = (text: string | null | undefined, length: number) => string

/** Makes a report fit to store. Everything is redacted before it is cut, so that no half of a key is left. */
export function observe(report: Submission, repository: Repository, secrets: Secrets): Observed {
  const fit: Fit = (text, length) =>
    headOf(
      redact(text ?? '', secrets)
        .replace(/\s+/g, ' ')
        .trim(),
      length,
    )
  const original = redact(report.raw_content ?? '', secrets)
  const { text, trace, tests } = read(original)
  const signals = signalsOf(report.extracted_signals ?? {}, trace, tests, repository.files, fit)
  const fault = [signals.exception_type, signals.message_pattern].filter(Boolean).join(': ')
  const words = fault || text.trimStart().split('\n', 1)[0] || signals.keywords.join(' ') || signals.key_frames[0]
  const title = fit(report.title, 200) || fit(words, 200)
  if (!title) throw new CinchError('BAD_INPUT', 'The report is empty. Give a title, raw_content or extracted_signals.')
  const observation = {
    observation_id: `obs-${randomUUID()}`,
    source_type: fit(report.source_type, 40) || 'log',
    source_uri: fit(report.source_uri, 500),
    title,
    raw_content: excerpt(text === original ? text : redact(text, secrets), trace),
    artifact_id: sha256(original),
    extracted_signals: signals,
    received_at: new Date().toISOString(),
  }
  const essence = isComplete(signals) ? essenceOf(signals) : [title, signals, original.replace(/\s+/g, '')]
  return { observation, original, signature: digest(repository.identity, report.fingerprint ?? essence) }
}

function read(original: string): { text: string; trace?: Trace; tests: string[] } {
  if (!isJunit(original)) return { text: original, trace: traceIn(original), tests: [] }
  const failures = failuresIn(original).slice(0, MAX_KEYWORDS)
  if (!failures[0]) {
    throw new CinchError('BAD_INPUT', 'This JUnit XML has no failed test. Send the report of a run that failed.')
  }
  return { text: failures.map(describeFailure).join('\n\n'), trace: traceOf(failures[0]), tests: failures.map(nameOf) }
}

/** The caller's own come first, field by field. */
function signalsOf(
  given: NonNullable<Report['extracted_signals']>,
  trace: Trace | undefined,
  tests: string[],
  files: ReadonlySet<string>,
  fit: Fit,
): Signals {
  const named = given.key_frames?.map((frame) => fit(typeof frame === 'string' ? frame : formatFrame(frame), 500))
  const frames = named?.some(Boolean) ? named.filter(Boolean).map(parseFrame) : ownFrames(trace?.frames ?? [])
  const distinct = (texts: string[], most: number): string[] => [...new Set(texts)].filter(Boolean).slice(0, most)
  return {
    exception_type: fit(given.exception_type, 200) || fit(trace?.type, 200) || undefined,
    message_pattern: fit(given.message_pattern, 500) || fit(trace?.message, 500) || undefined,
    key_frames: distinct(
      frames.slice(0, MAX_FRAMES).map((frame) => fit(formatFrame(localize(frame, files)), 500)),
      MAX_FRAMES,
    ),
    keywords: distinct(
      [...(given.keywords ?? []), ...tests].map((word) => fit(word, 200)),
      MAX_KEYWORDS,
    ),
  }
}

function ownFrames(frames: Frame[]): Frame[] {
  return frames.every(isLibrary) ? frames : frames.filter((frame) => !isLibrary(frame))
}

/** Of a long log, the part around its trace. Without one, its start and its end. */
function excerpt(text: string, trace?: Trace): string {
  if (text.length <= SHOWN_LENGTH) return text
  const at = trace ? text.indexOf(trace.message) : -1
  if (at < 0) return `${headOf(text, SHOWN_LENGTH / 2 - 3)}\n…\n${tailOf(text, SHOWN_LENGTH / 2)}`
  return tailOf(headOf(text, Math.max(at + SHOWN_LENGTH / 2, SHOWN_LENGTH)), SHOWN_LENGTH)
}
