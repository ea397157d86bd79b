import type { Fs } from '../sandbox/types'
import type { Pipeline } from './pipeline'
import type { CheckedCall } from './types'

/** The policy has judged the disk. A tool's body and preview see it through whatever plugins put in front. */
export async function wrappedFs(
  { kernel, signal }: Pick<Pipeline, 'kernel' | 'signal'>,
  call: CheckedCall,
  confined: Fs,
): Promise<Fs> {
  let fs = confined
  for (const listener of kernel.listeners('tool/fs')) fs = await listener(call, fs, signal)
  return fs
}
