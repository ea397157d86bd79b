import { t } from 'cinch/client'
import { delMany, get, set } from 'idb-keyval'
import { newKey } from './keys'

export const MAX_IMAGES = 20
export const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/webp', 'image/gif']

const MAX_FILE_MB = 50
/** Providers scale down, or refuse, whatever is larger. */
const MAX_SIDE = 2000
const MAX_PNG_BYTES = 2 ** 20

/** Its bytes are in IndexedDB, because they would not fit beside the draft. */
export interface Attachment {
  id: string
  name: string
}

/** Every image is encoded anew, so its type is true and it carries no location or other metadata. */
export async function attach(file: File): Promise<Attachment> {
  const { name } = file
  if (file.size > MAX_FILE_MB * 2 ** 20) {
    throw new Error(t(`${name} is over ${MAX_FILE_MB} MB.`, `${name} 超过了 ${MAX_FILE_MB} MB。`))
  }
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(
      t(
        `${name} is not a PNG, JPEG, WebP or GIF image. To mention a file of the workspace, type @.`,
        `${name} 不是 PNG、JPEG、WebP 或 GIF 图片。要引用工作区中的文件，请输入 @。`,
      ),
    )
  })
  const attachment = { id: newKey(), name }
  await set(attachment.id, await shrink(bitmap).finally(() => bitmap.close()))
  return attachment
}

async function shrink(bitmap: ImageBitmap): Promise<Blob> {
  const scale = Math.min(1, MAX_SIDE / Math.max(bitmap.width, bitmap.height))
  const scaled = (side: number): number => Math.max(1, Math.round(side * scale))
  const canvas = new OffscreenCanvas(scaled(bitmap.width), scaled(bitmap.height))
  const pen = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D
  pen.imageSmoothingQuality = 'high'
  pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height)
  const png = await canvas.convertToBlob()
  if (png.size <= MAX_PNG_BYTES) return png
  // A JPEG would turn what is transparent black.
  Object.assign(pen, { globalCompositeOperation: 'destination-over', fillStyle: 'white' })
  pen.fillRect(0, 0, canvas.width, canvas.height)
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 })
}

export async function dataUrlOf({ id, name }: Attachment): Promise<string> {
  const blob = await get<Blob>(id)
  if (!blob)
    throw new Error(t(`The browser no longer has ${name}. Add it again.`, `浏览器中已没有 ${name}，请重新添加。`))
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(reader.result as string)
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(blob)
  })
}

export async function encode(attachment: Attachment): Promise<{ mediaType?: string; data?: string }> {
  const [mediaType, data] = (await dataUrlOf(attachment)).slice('data:'.length).split(';base64,')
  return { mediaType, data }
}

export function decode(data: string): Promise<Attachment> {
  return attach(new File([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], t('Image', '图片')))
}

export function forget(attachments: Attachment[]): void {
  if (attachments.length > 0) void delMany(attachments.map(({ id }) => id))
}
