import { Code, countChanges, Diff, DiffCount, revealed, type ToolProps, t } from 'cinch/client'
import { FilePen, FilePlus, FileText, Search } from 'lucide-react'
import type { ReactNode } from 'react'
import { firstLine, plain } from '../text'
import { argument, successOf } from './call'
import { FileLink, type Look } from './frame'

export function read(props: ToolProps): Look {
  const [path, text] = [argument(props, 'file_path'), successOf(props)]
  const lines = text?.match(/^\d+\t/gm) ?? []
  const [first, last] = [lines[0], lines.at(-1)].map((number) => Number.parseInt(number ?? '', 10))
  const look = {
    icon: FileText,
    title: t('Read', '读取'),
    file: { path, line: first && first > 1 ? first : undefined },
  }
  if (!text || !first) return props.result?.data.images?.length ? { ...look, gist: '' } : look
  return {
    ...look,
    gist: t(`Lines ${first}–${last}`, `第 ${first}–${last} 行`),
    body: <Code text={text.replace(/^\d+\t/gm, '')} language={path} />,
  }
}

export function change(props: ToolProps): Look {
  const path = argument(props, 'file_path')
  const isEdit = props.call.data.name === 'edit'
  const look = { icon: isEdit ? FilePen : FilePlus, title: isEdit ? t('Edit', '编辑') : t('Write', '写入') }
  const { patch } = (props.result?.data.meta ?? {}) as { patch?: string }
  if (!patch) return { ...look, file: { path } }

  const lines = patch.split('\n')
  const changedAt = lines.findIndex((line) => /^[+-]/.test(line))
  const hunkStart = Number(/^@@ \S+ \+(\d+)/.exec(patch)?.[1] ?? 1)
  const sample = lines.find((line) => /^\+\s*\S/.test(line)) ?? lines[changedAt] ?? ''
  return {
    ...look,
    file: { path, line: Math.max(1, hunkStart + changedAt - 1) },
    gist: (
      <>
        <DiffCount {...countChanges(patch)} /> <code>{plain(firstLine(sample.slice(1)))}</code>
      </>
    ),
    body: <Diff patch={patch} path={path} />,
  }
}

export function search(props: ToolProps): Look {
  const [pattern, path, text] = [argument(props, 'pattern'), argument(props, 'path'), successOf(props)]
  const isGlob = props.call.data.name === 'glob'
  return {
    icon: Search,
    title: isGlob ? t('Find files', '查找文件') : t('Search', '搜索'),
    subject: path ? `${pattern}  ${path}` : pattern,
    body: text && <Found {...props} text={text} />,
  }
}

function Found({ text, call, session, cwd }: ToolProps & { text: string }): ReactNode {
  return (
    <>
      <pre>{revealed(JSON.stringify(call.data.args))}</pre>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <pre className="chat-output" tabIndex={0}>
        {text.split('\n').map((row, at) => {
          const [, path, line] = /^([^\s[:][^:]*):(\d+):/.exec(row) ?? /^([^\s[:]*[./][^\s:]*)$/.exec(row) ?? []
          return (
            <div key={at}>
              {path && <FileLink path={path} line={Number(line) || undefined} session={session} cwd={cwd} />}
              {plain(row.slice(path?.length))}
            </div>
          )
        })}
      </pre>
    </>
  )
}
