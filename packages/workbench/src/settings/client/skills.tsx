import type { Skill } from '@cinch/memory'
import { Badge, Code, format, Notice, type Place, revealed, t, useCall } from 'cinch/client'
import { type ReactNode, useState } from 'react'
import { Detail, List, Provided } from './parts'

interface Found {
  skills: Skill[]
  warnings: { place: string; problem: string }[]
}

export default function Skills({ cwd }: Place): ReactNode {
  const none = t(
    'There are no skills yet. A skill is a folder with a SKILL.md, in .cinch/skills or ~/.cinch/skills.',
    '未找到技能。技能是含有 SKILL.md 的文件夹，放在 .cinch/skills 或 ~/.cinch/skills 中。',
  )
  return (
    <Provided from={useCall<Found>('settings/skills', { cwd })}>
      {({ skills, warnings }) => (
        <>
          <p className="muted">
            {t('Instructions that the agent loads when a task needs them.', '任务需要时，智能体会加载这些说明。')}
          </p>
          {warnings.map(({ place, problem }) => (
            <Notice key={place + problem} tone="warning" title={t("A skill's file needs a look", '有技能文件需要检查')}>
              <Detail text={`${format.path(place, cwd)}: ${problem}`} />
            </Notice>
          ))}
          <List none={none}>
            {skills.map((skill) => (
              <SkillItem key={skill.path} skill={skill} cwd={cwd} />
            ))}
          </List>
        </>
      )}
    </Provided>
  )
}

function SkillItem({ skill, cwd }: { skill: Skill; cwd: string }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  return (
    <li>
      <details className="settings-fold" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <strong>{revealed(skill.name)}</strong>
          <Badge>{skill.scope.owner === 'user' ? t('Yours', '你的') : t('Project', '项目')}</Badge>
          {!skill.isForModel && <Badge>{t('Only by command', '仅限命令调用')}</Badge>}
          <span className="muted">{revealed(skill.description)}</span>
        </summary>
        <Detail text={format.path(skill.path, cwd)} />
        {isOpen && <Code text={skill.body} language="markdown" />}
      </details>
    </li>
  )
}
