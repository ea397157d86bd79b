import { Badge, connection, Problem, Segments, Spinner, type Tone, t } from 'cinch/client'
import { memo, type ReactNode, useEffect, useState } from 'react'
import type { LogItem, LogLine } from '../log'
import { Detail, List, Search } from './parts'

const MAX_LINES = 1000
const LEVELS: Record<string, { rank: number; label: string; tone: Tone }> = {
  info: { rank: 0, label: t('Info', '信息'), tone: 'plain' },
  warn: { rank: 1, label: t('Warning', '警告'), tone: 'warning' },
  error: { rank: 2, label: t('Error', '错误'), tone: 'danger' },
}
const FILTERS = [t('All', '全部'), t('Warnings and errors', '警告和错误'), t('Errors', '错误')].map((label, value) => ({
  label,
  value,
}))
const clock = new Intl.DateTimeFormat(t('en-GB', 'zh-CN'), { timeStyle: 'medium' })

interface Line extends Pick<LogLine, 'time' | 'level'> {
  key: number
  text: string
}

let lastKey = 0

function lineOf({ time, level, message, ...fields }: LogLine): Line {
  const pairs = Object.entries(fields).map(
    ([name, value]) => `${name}=${typeof value === 'string' ? value : JSON.stringify(value)}`,
  )
  return { key: ++lastKey, time, level, text: [message, ...pairs].join('  ') }
}

export default function Log(): ReactNode {
  const [[lines, setLines], [error, setError]] = [useState<Line[]>(), useState<unknown>()]
  const [[lowest, setLowest], [query, setQuery]] = [useState(0), useState('')]
  useEffect(() => {
    function onItem({ isFirst, lines }: LogItem): void {
      const added = lines.map(lineOf).reverse()
      setLines((old = []) => [...added, ...(isFirst ? [] : old)].slice(0, MAX_LINES))
    }
    return connection.subscribe('settings/log', { onItem, onError: setError })
  }, [])
  const matches = ({ level, text }: Line): boolean =>
    (LEVELS[level]?.rank ?? 0) >= lowest && text.toLowerCase().includes(query.toLowerCase())
  return (
    <>
      <p className="muted">
        {t('The latest 1,000 lines, live, with the newest first.', '实时显示最近 1,000 行，最新的在最前。')}
      </p>
      <div className="row settings-wrap">
        <Segments label={t('Level', '级别')} value={lowest} options={FILTERS} onChange={setLowest} />
        <Search label={t('Filter the log', '筛选日志')} value={query} onChange={setQuery} />
      </div>
      <Problem error={error} />
      {!lines && !error && <Spinner centered />}
      {lines && (
        <List none={t('There are no such lines.', '没有符合条件的日志。')}>
          {lines.filter(matches).map((line) => (
            <LogRow key={line.key} line={line} />
          ))}
        </List>
      )}
    </>
  )
}

const LogRow = memo(({ line: { time, level, text } }: { line: Line }) => (
  <li className="settings-line">
    <time className="muted small" dateTime={time} title={time}>
      {clock.format(Date.parse(time) || 0)}
    </time>
    <Badge tone={LEVELS[level]?.tone}>{LEVELS[level]?.label ?? level}</Badge>
    <Detail text={text} />
  </li>
))
