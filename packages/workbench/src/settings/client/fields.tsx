import { Button, IconButton, language, t } from 'cinch/client'
import { Plus, RotateCcw, X } from 'lucide-react'
import { createContext, type KeyboardEvent, type ReactNode, useContext, useState } from 'react'
import type { Origin } from '../view'
import { Choice, type ControlProps, Text, Yaml } from './controls'
import { Detail, Overridden } from './parts'
import { blankOf, isValues, schemaIn, shapeOf, withKey } from './schema'

/** What the host has to say about the fields, by dotted path. */
export const Remarks = createContext<{ overrides: Record<string, Origin>; mistake?: { path: string; detail: string } }>(
  {
    overrides: {},
  },
)

const CONTROLS = { object: Fields, record: Entries, list: Items, choice: Choice, text: Text, yaml: Yaml }
const inside = (path: string, key: string | number): string => (path ? `${path}.${key}` : String(key))
const valuesOf = (value: unknown) => (isValues(value) ? value : {})
const orUnset = (values: object): unknown => (Object.keys(values).length > 0 ? values : undefined)

/** The control that fits a schema. */
export function Control(props: ControlProps): ReactNode {
  const { mistake } = useContext(Remarks)
  const Shaped = CONTROLS[shapeOf(props.schema)]
  return (
    <div className="settings-control" data-invalid={mistake?.path === props.path}>
      <Shaped {...props} />
      {mistake?.path === props.path && <Detail text={mistake.detail} />}
    </div>
  )
}

function Fields({ path, schema, value, fallback, onChange }: ControlProps): ReactNode {
  const [values, { properties = {} }] = [valuesOf(value), schema]
  // A key that the schema does not know is shown too, so that it can be taken out.
  return Object.keys({ ...properties, ...values }).map((key) => (
    <Setting
      key={key}
      name={key}
      path={inside(path, key)}
      schema={schemaIn(properties[key])}
      value={values[key]}
      fallback={(values[key] === undefined ? valuesOf(fallback)[key] : undefined) ?? schemaIn(properties[key]).default}
      onChange={(next) => onChange(orUnset(withKey(values, key, next)))}
    />
  ))
}

function Setting({ name, ...props }: ControlProps & { name: string }): ReactNode {
  const { path, schema, value, onChange } = props
  const { overrides } = useContext(Remarks)
  const isNested = ['object', 'record'].includes(shapeOf(schema))
  // A description is the plugin's own English, so a Chinese page quotes it.
  const Description = language === 'en' ? 'p' : 'q'
  return (
    <div className="settings-field" data-nested={isNested}>
      <div>
        <div className="row">
          <code>{name}</code>
          {value !== undefined && (
            <IconButton
              size="small"
              icon={RotateCcw}
              label={t(`Reset ${path}`, `重置 ${path}`)}
              onClick={() => onChange(undefined)}
            />
          )}
        </div>
        {schema.description && (
          <Description lang="en" className="muted small">
            {schema.description}
          </Description>
        )}
        {!schema.additive && <Overridden by={overrides[path]} />}
      </div>
      <Control {...props} />
    </div>
  )
}

function Items({ path, schema, value, fallback, onChange }: ControlProps): ReactNode {
  const [items, item] = [[value ?? []].flat() as unknown[], schemaIn(schema.items)]
  const inherited = items.length === 0 && Array.isArray(fallback) ? fallback : []
  return (
    <>
      {inherited.length > 0 && <code className="muted">{JSON.stringify(inherited)}</code>}
      {items.map((one, at) => (
        <div key={at} className="settings-entry">
          <Control
            path={inside(path, at)}
            schema={item}
            value={one}
            onChange={(next) => onChange(items.with(at, next ?? blankOf(item)))}
          />
          <Remove path={inside(path, at)} onClick={() => onChange(orUnset(items.toSpliced(at, 1)))} />
        </div>
      ))}
      <Add path={path} onClick={() => onChange([...items, blankOf(item)])} />
    </>
  )
}

function Entries({ path, schema, value, onChange }: ControlProps): ReactNode {
  const [values, entry, [name, setName]] = [valuesOf(value), schemaIn(schema.additionalProperties), useState('')]
  const isFree = name.trim() !== '' && !Object.hasOwn(values, name.trim())
  function add(): void {
    onChange(withKey(values, name.trim(), blankOf(entry)))
    setName('')
  }
  function addOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return
    event.preventDefault()
    if (isFree) add()
  }
  return (
    <>
      {Object.entries(values).map(([key, one]) => (
        <div key={key} className="settings-entry" data-shape={shapeOf(entry)}>
          <code>{key}</code>
          <Control
            path={inside(path, key)}
            schema={entry}
            value={one}
            onChange={(next) => onChange(withKey(values, key, next ?? blankOf(entry)))}
          />
          <Remove path={inside(path, key)} onClick={() => onChange(orUnset(withKey(values, key, undefined)))} />
        </div>
      ))}
      <div className="row">
        <input
          aria-label={t(`New name in ${path}`, `${path} 中的新名称`)}
          placeholder={t('Name', '名称')}
          value={name}
          onChange={({ target }) => setName(target.value)}
          onKeyDown={addOnEnter}
        />
        <Add path={path} disabled={!isFree} onClick={add} />
      </div>
    </>
  )
}

function Add({ path, ...rest }: { path: string; disabled?: boolean; onClick(): void }): ReactNode {
  return (
    <Button size="small" icon={Plus} aria-label={t(`Add to ${path}`, `添加到 ${path}`)} {...rest}>
      {t('Add', '添加')}
    </Button>
  )
}

function Remove({ path, onClick }: { path: string; onClick(): void }): ReactNode {
  return <IconButton icon={X} label={t(`Remove ${path}`, `移除 ${path}`)} onClick={onClick} />
}
