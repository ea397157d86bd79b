import { IconButton, t, useLoad, useStore } from 'cinch/client'
import { ImagePlus, X } from 'lucide-react'
import { type ReactNode, useRef } from 'react'
import type { Draft } from './draft'
import { type Attachment, attach, dataUrlOf, forget, IMAGE_TYPES, MAX_IMAGES } from './images'

export async function addImages(draft: Draft, files: File[]): Promise<void> {
  draft.outcome.set(undefined)
  for (const file of files) {
    try {
      if (draft.get().images.length >= MAX_IMAGES) {
        throw new Error(t(`A message takes at most ${MAX_IMAGES} images.`, `一条消息最多带 ${MAX_IMAGES} 张图片。`))
      }
      const added = await attach(file)
      draft.change({ images: [...draft.get().images, added] })
    } catch (error) {
      draft.outcome.set({ error })
    }
  }
}

export function ImageButton({ onPick }: { onPick(files: File[]): void }): ReactNode {
  const input = useRef<HTMLInputElement>(null)
  return (
    <>
      <IconButton icon={ImagePlus} label={t('Add images', '添加图片')} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        accept={IMAGE_TYPES.join()}
        multiple
        hidden
        onChange={({ target }) => {
          onPick([...(target.files ?? [])])
          target.value = ''
        }}
      />
    </>
  )
}

export function Thumbnails({ draft }: { draft: Draft }): ReactNode {
  const images = useStore(draft, (state) => state.images)
  function remove(image: Attachment): void {
    draft.change({ images: images.filter((other) => other !== image) })
    forget([image])
  }
  return (
    <div className="composer-images">
      {images.map((image) => (
        <Thumbnail key={image.id} image={image} onRemove={() => remove(image)} />
      ))}
    </div>
  )
}

function Thumbnail({ image, onRemove }: { image: Attachment; onRemove(): void }): ReactNode {
  const { data: url } = useLoad(() => dataUrlOf(image), image.id)
  return (
    <div title={image.name}>
      {url && <img src={url} alt={image.name} />}
      <IconButton size="small" icon={X} label={t(`Remove ${image.name}`, `移除 ${image.name}`)} onClick={onRemove} />
    </div>
  )
}
