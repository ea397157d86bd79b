import { connection, Dialog, DialogActions, Field, Form, format, navigate, t, useMe } from 'cinch/client'
import { type ReactNode, useState } from 'react'
import type { Case } from '../../case/types'

const MAX_FILE_MB = 12

export function CaseForm({ cwd, onClose }: { cwd: string; onClose(): void }): ReactNode {
  const [fields, setFields] = useState({ repository_ref: cwd, title: '', words: '' })
  const [file, setFile] = useState<File>()
  const workspaces = [...new Set([cwd, ...useMe().workspaces])]
  const field = (name: keyof typeof fields) => ({
    value: fields[name],
    onChange: ({ target }: { target: { value: string } }) => setFields({ ...fields, [name]: target.value }),
  })

  async function open(): Promise<void> {
    const { words, ...named } = fields
    const source = file
      ? { source_type: 'ci', source_uri: file.name, raw_content: await textOf(file) }
      : { source_type: 'feedback', raw_content: words }
    const reply = await connection.request<{ case: Case }>('POST', 'cases', { ...named, ...source, open: true })
    navigate({ page: 'cases', case: reply.case.case_id })
  }

  return (
    <Dialog title={t('Open a case', '新建案件')} wide onClose={onClose}>
      <Form onSubmit={open}>
        {workspaces.length > 1 && (
          <Field label={t('Repository', '仓库')}>
            <select {...field('repository_ref')}>
              {workspaces.map((path) => (
                <option key={path} value={path}>
                  {format.baseName(path)}
                </option>
              ))}
            </select>
          </Field>
        )}
        <Field
          label={t('What went wrong?', '出了什么问题？')}
          hint={t('Say it in your own words, or paste a log or a stack trace.', '用自己的话描述，或粘贴日志、堆栈。')}
        >
          <textarea rows={8} required disabled={Boolean(file)} {...field('words')} />
        </Field>
        <Field label={t('Or choose a JUnit file or a log', '或选择 JUnit 文件、日志文件')}>
          <input type="file" onChange={({ target }) => setFile(target.files?.[0])} />
        </Field>
        <Field label={t('Title (optional)', '标题（可选）')}>
          <input maxLength={200} {...field('title')} />
        </Field>
        <DialogActions action={t('Open', '新建')} onClose={onClose} />
      </Form>
    </Dialog>
  )
}

/** PowerShell saves a log as UTF-16, and Chinese Windows as GBK. */
async function textOf(file: File): Promise<string> {
  if (file.size > MAX_FILE_MB * 2 ** 20)
    throw new Error(
      t(
        `The file is over ${MAX_FILE_MB} MB. Paste the part that fails.`,
        `文件超过 ${MAX_FILE_MB} MB，请粘贴出错的部分。`,
      ),
    )
  const bytes = new Uint8Array(await file.arrayBuffer())
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[`${bytes.subarray(0, 2)}`] ?? 'utf-8'
  for (const label of [encoding, 'gb18030']) {
    const text = new TextDecoder(label).decode(bytes)
    if (!text.includes('\uFFFD')) return text
  }
  return new TextDecoder(encoding).decode(bytes)
}
