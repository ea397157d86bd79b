import type { Effort, Mode, Tier } from '@cinch/core'
import { ask, Button, type Icon, Menu, type MenuItem, t, useMe } from 'cinch/client'
import { Brain, ChevronDown, Eye, Hand, ListChecks, ShieldAlert, ShieldCheck, Zap } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Defaults } from '../index'
import type { Choices } from './draft'

interface PickerProps {
  chosen: Choices
  defaults: Defaults
  choose(change: Choices): Promise<void>
}

type Described = Required<Pick<MenuItem, 'label' | 'hint' | 'icon'>>

const MODES: Record<Mode, Described> = {
  auto: {
    label: t('Auto', '自动'),
    hint: t('Works alone in the sandbox, and asks about anything risky', '在沙箱内自主工作，有风险的操作先询问'),
    icon: Zap,
  },
  ask: {
    label: t('Ask', '询问'),
    hint: t('Asks before it changes anything', '做任何修改之前都先询问'),
    icon: Hand,
  },
  plan: {
    label: t('Plan', '计划'),
    hint: t('Only reads, and proposes a plan for you to accept', '只读取，并提出计划供你确认'),
    icon: ListChecks,
  },
}

/** From the lowest to the highest. */
const TIERS: Record<Tier, Described> = {
  'read-only': {
    label: t('Read only', '只读'),
    hint: t('Cannot change your files', '不能修改你的文件'),
    icon: Eye,
  },
  'workspace-write': {
    label: t('Workspace write', '工作区可写'),
    hint: t('Changes files in this workspace. Commands ask for the network', '可修改此工作区的文件，命令联网需要审批'),
    icon: ShieldCheck,
  },
  'danger-full-access': {
    label: t('Full access', '完全访问'),
    hint: t('No sandbox: every file, and the network', '没有沙箱：可访问所有文件和网络'),
    icon: ShieldAlert,
  },
}

const EFFORTS: Record<Effort, string> = {
  none: t('No reasoning', '不推理'),
  minimal: t('Minimal', '最低'),
  low: t('Low', '低'),
  medium: t('Medium', '中'),
  high: t('High', '高'),
  xhigh: t('Very high', '很高'),
  max: t('Maximum', '最高'),
}

const DEFAULT = t('Default', '默认')

function keysOf<Key extends string>(table: Record<Key, unknown>): Key[] {
  return Object.keys(table) as Key[]
}

interface Shown {
  name: string
  label: string
  icon?: Icon
  isRisky?: boolean
  items: MenuItem[]
}

function Picker({ name, label, icon, isRisky, items }: Shown): ReactNode {
  const title = t(`${name}: ${label}`, `${name}：${label}`)
  return (
    <Menu items={items}>
      <Button
        className="composer-picker"
        tone="quiet"
        size="small"
        icon={icon}
        data-risky={isRisky}
        aria-label={title}
        title={title}
      >
        <span className="clip">{label}</span>
        <ChevronDown size={12} />
      </Button>
    </Menu>
  )
}

export function ModelPicker({ chosen, defaults: { model, models, defaultModel }, choose }: PickerProps): ReactNode {
  const [name, id] = [t('Model', '模型'), model?.id ?? chosen.model]
  const known = [...new Set([defaultModel ?? [], id ?? [], models].flat())].map((one) => ({
    label: one,
    hint: one === defaultModel ? DEFAULT : undefined,
    checked: one === id,
    run: () => choose({ model: one }),
  }))
  const other = (): void =>
    ask({
      title: t('Use another model', '使用其他模型'),
      input: { label: t('Provider and model, as provider/name', '提供商和模型，格式为“提供商/名称”'), value: id ?? '' },
      action: t('Use it', '使用'),
      run: (model) => choose({ model }),
    })
  const items = [...known, { label: t('Another model…', '其他模型…'), run: other }]
  return <Picker name={name} label={model?.name ?? t('No model', '没有可用模型')} isRisky={!model} items={items} />
}

export function EffortPicker({ chosen, defaults, choose }: PickerProps): ReactNode {
  const effort = chosen.effort ?? defaults.effort
  const standard = {
    label: DEFAULT,
    hint: defaults.effort
      ? EFFORTS[defaults.effort]
      : t('The provider decides. More effort is slower and costs more', '由提供商决定。强度越高越慢，费用也越高'),
    checked: !chosen.effort,
    run: () => choose({ effort: null }),
  }
  const levels = keysOf(EFFORTS).map((one) => ({
    label: EFFORTS[one],
    checked: one === chosen.effort,
    run: () => choose({ effort: one }),
  }))
  const label = effort ? EFFORTS[effort] : t('Default effort', '默认强度')
  return <Picker name={t('Reasoning effort', '推理强度')} label={label} icon={Brain} items={[standard, ...levels]} />
}

export function ModePicker({ chosen, defaults, choose }: PickerProps): ReactNode {
  const mode = chosen.mode ?? defaults.mode
  const items = keysOf(MODES).map((one) => ({ ...MODES[one], checked: one === mode, run: () => choose({ mode: one }) }))
  return <Picker name={t('Mode', '模式')} {...MODES[mode]} items={items} />
}

export function TierPicker({ chosen, defaults, choose }: PickerProps): ReactNode {
  const [{ ceiling }, tiers] = [useMe(), keysOf(TIERS)]
  const isPlanning = (chosen.mode ?? defaults.mode) === 'plan'
  const highest = isPlanning ? 'read-only' : ceiling
  const isAbove = (one: Tier): boolean => tiers.indexOf(one) > tiers.indexOf(highest)
  const wanted = chosen.tier ?? defaults.tier
  const tier = isAbove(wanted) ? highest : wanted
  const refusal = isPlanning
    ? t('Not in plan mode', '计划模式下不可用')
    : t('Above your rights. Ask an admin', '超出你的权限，请联系管理员')
  const confirm = (): void =>
    ask({
      title: t('Turn off the sandbox?', '要关闭沙箱吗？'),
      body: t(
        'The agent will be able to read, change and send anything that the server can, keys included, until you choose another tier in this session.',
        '在你为此会话另选沙箱级别之前，智能体可以读取、修改和发送服务器能访问的一切内容，包括密钥。',
      ),
      action: t('Give full access', '授予完全访问'),
      danger: true,
      run: () => choose({ tier: 'danger-full-access' }),
    })
  const items = tiers.map((one) => ({
    ...TIERS[one],
    ...(isAbove(one) && { disabled: true, hint: refusal }),
    checked: one === tier,
    run: () => one !== tier && (one === 'danger-full-access' ? confirm() : choose({ tier: one })),
  }))
  return <Picker name={t('Tier', '沙箱级别')} {...TIERS[tier]} isRisky={tier === 'danger-full-access'} items={items} />
}
