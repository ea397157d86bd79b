import { statSync } from 'node:fs'
import { homedir } from 'node:os'
import { isAbsolute, resolve } from 'node:path'
import querystring from 'node:querystring'
import { CinchError, messageOf, type PromptOptions, remoteOf } from '@cinch/core'
import { mentionedPaths } from './mentions'

type Image = NonNullable<PromptOptions['images']>[number]

const MAX_IMAGES = 20
const MAX_SIDE = 2000
const MAX_PNG_BYTES = 2 ** 20

function isImage(path: string): boolean {
  try {
    return /\.(png|jpe?g|gif|webp)$/i.test(path) && statSync(path).isFile()
  } catch {
    return false
  }
}

/** The image that a paste names. A terminal pastes a dropped file's path in quotes, with backslashes or as a URL. */
export function droppedImage(paste: string): string | undefined {
  const text = paste.trim()
  if (!/^(['"]?\/|file:\/\/)[^\n]{1,4096}$/.test(text)) return undefined
  if (text.startsWith('file:')) return [querystring.unescape(text.slice('file://'.length))].find(isImage)
  return [text, text.replace(/^(['"])(.*)\1$/, '$2'), text.replace(/\\(.)/g, '$1')].find(isImage)
}

/** The images that a prompt names with @. A remote workspace's are left for the model to read, unlike a dropped file. */
export async function imagesIn(text: string, cwd: string): Promise<Image[] | undefined> {
  const paths = mentionedPaths(text).map((path) => path.replace(/^~(?=\/)/, homedir))
  const local = remoteOf(cwd) ? paths.filter(isAbsolute) : paths
  const files = local.map((path) => resolve(cwd, path)).filter(isImage)
  if (files.length > MAX_IMAGES) throw new CinchError('BAD_IMAGE', `A prompt takes ${MAX_IMAGES} images. Name fewer.`)
  return files.length > 0 ? Promise.all(files.map(readImage)) : undefined
}

/** Encoding it afresh makes it small, proves that it decodes, and leaves out a photo's place and time. */
async function readImage(file: string): Promise<Image> {
  const { default: sharp } = await import('sharp')
  try {
    const image = sharp(file, { autoOrient: true }).resize(MAX_SIDE, MAX_SIDE, {
      fit: 'inside',
      withoutEnlargement: true,
    })
    const exact = await image.clone().png().toBuffer()
    if (exact.length <= MAX_PNG_BYTES) return { mediaType: 'image/png', data: exact }
    return { mediaType: 'image/jpeg', data: await image.flatten({ background: 'white' }).jpeg().toBuffer() }
  } catch (error) {
    const cause = messageOf(error).split('\n')[0]
    throw new CinchError('BAD_IMAGE', `${file} cannot be attached (${cause}). Save it again, or name it without the @.`)
  }
}
