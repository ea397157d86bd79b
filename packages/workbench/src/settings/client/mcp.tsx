import type { ServerReport } from '@cinch/tools'
import {
  ask,
  Badge,
  Button,
  Dialog,
  DialogActions,
  Field,
  Form,
  IconButton,
  Problem,
  t,
  useCall,
  useWatch,
} from 'cinch/client'
import { Pencil, Plus, RefreshCw, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { RowSettings } from '../view'
import { Control, Remarks } from './fields'
import { Detail, Item, List, type Live, Provided } from './parts'
import { mistakeIn } from './row-form'
import { Refusal, type Saver, useSaver } from './saving'
import { isValues, schemaIn, type Values, withKey } from './schema'

const serversIn = ({ servers }: Values): Values => (isValues(servers) ? servers : {})

/** `undefined` removes the server. */
function saveServer(
  saver: Saver,
  { own, revision }: RowSettings,
  name: string,
  server: unknown,
  onSaved: () => void,
): Promise<void> {
  const config = { ...own, servers: withKey(serversIn(own), name, server) }
  return saver.save('settings/save-row', { id: 'mcp', revision, config }, onSaved)
}

export default function Mcp(): ReactNode {
  const version = useWatch<Live>('settings/watch').data?.serial
  const row = useCall<RowSettings>('settings/row', { id: 'mcp' }, version)
  const reports = useCall<ServerReport[]>('settings/mcp', {}, version)
  const [saver, [edited, setEdited]] = [useSaver(), useState<string>()]
  const remove = (settings: RowSettings, name: string): void =>
    ask({
      title: t(`Remove "${name}"?`, `要移除“${name}”吗？`),
      body: t('Its settings and secrets are deleted from your config.', '它的设置和密钥将从你的配置中删除。'),
      action: t('Remove', '移除'),
      danger: true,
      run: () => saveServer(saver, settings, name, undefined, row.reload),
    })
  return (
    <Provided from={row}>
      {(settings) => {
        const [own, all] = [serversIn(settings.own), serversIn(settings.effective)]
        const names = new Set([...Object.keys({ ...own, ...all }), ...(reports.data ?? []).map(({ name }) => name)])
        return (
          <>
            <div className="row">
              <p className="muted grow">
                {t('Servers run outside the sandbox, with your rights.', '服务器以你的权限在沙箱之外运行。')}
              </p>
              <IconButton icon={RefreshCw} label={t('Check again', '重新检查')} onClick={reports.reload} />
              <Button icon={Plus} onClick={() => setEdited('')}>
                {t('Add a server', '添加服务器')}
              </Button>
            </div>
            <Refusal refused={saver.refused} />
            <Problem error={reports.error} />
            <List
              none={t(
                "None yet. Add one here, or in the project's .mcp.json.",
                '还没有服务器。可在此添加，或写入项目的 .mcp.json。',
              )}
            >
              {[...names].map((name) => (
                <Server
                  key={name}
                  name={name}
                  isOff={Object(all[name]).disabled}
                  report={reports.data?.find((one) => one.name === name)}
                >
                  {name in own ? (
                    <>
                      <IconButton
                        size="small"
                        icon={Pencil}
                        label={t(`Edit ${name}`, `编辑 ${name}`)}
                        onClick={() => setEdited(name)}
                      />
                      <IconButton
                        size="small"
                        icon={Trash2}
                        label={t(`Remove ${name}`, `移除 ${name}`)}
                        onClick={() => remove(settings, name)}
                      />
                    </>
                  ) : (
                    <Badge>{name in all ? t('Project or preset', '项目或预设') : <code>.mcp.json</code>}</Badge>
                  )}
                </Server>
              ))}
            </List>
            {edited !== undefined && (
              <ServerDialog
                latest={settings}
                edited={edited}
                onSaved={row.reload}
                onClose={() => setEdited(undefined)}
              />
            )}
          </>
        )
      }}
    </Provided>
  )
}

function Server({
  name,
  isOff,
  report,
  children,
}: {
  name: string
  isOff?: boolean
  report?: ServerReport
  children: ReactNode
}): ReactNode {
  const { problem, tools = [] } = report ?? {}
  const offer = tools.length > 0 && (
    <details>
      <summary>{t(tools.length === 1 ? '1 tool' : `${tools.length} tools`, `${tools.length} 个工具`)}</summary>
      <Detail text={tools.join('\n')} />
    </details>
  )
  return (
    <Item title={name} hint={problem ? <Detail text={problem} /> : offer}>
      {!report && <Badge>{isOff ? t('Off', '已关闭') : t('Starting', '启动中')}</Badge>}
      {report && (
        <Badge tone={problem ? 'danger' : 'success'}>{problem ? t('Failed', '失败') : t('Connected', '已连接')}</Badge>
      )}
      {children}
    </Item>
  )
}

interface DialogProps {
  latest: RowSettings
  /** Empty for a new server. */
  edited: string
  onSaved(): void
  onClose(): void
}

function ServerDialog({ latest, edited, onSaved, onClose }: DialogProps): ReactNode {
  // As the dialog found them, so that a change from elsewhere is a conflict.
  const [settings] = useState(latest)
  const [[typed, setName], [server, setServer], saver] = [
    useState(edited),
    useState(serversIn(settings.own)[edited]),
    useSaver(),
  ]
  const name = typed.trim()
  const schema = schemaIn(schemaIn(settings.schema?.properties?.servers).additionalProperties)
  async function save(): Promise<void> {
    if (!edited && name in serversIn(settings.own))
      throw new Error(t('A server already has this name.', '已有同名的服务器。'))
    await saveServer(saver, settings, name, server ?? {}, () => [onSaved(), onClose()])
  }
  return (
    <Dialog title={edited || t('Add a server', '添加服务器')} onClose={onClose}>
      <Form onSubmit={save}>
        {!edited && (
          <Field
            label={t('Name', '名称')}
            hint={t('Then give it a command to start, or a url.', '然后填写启动命令 command，或地址 url。')}
          >
            <input required pattern=".*\S.*" value={typed} onChange={({ target }) => setName(target.value)} />
          </Field>
        )}
        <Remarks value={{ overrides: settings.overrides, mistake: mistakeIn('mcp', saver.refused) }}>
          <Control path={`servers.${name}`} schema={schema} value={server} onChange={setServer} />
        </Remarks>
        <div className="settings-savebar stack">
          <Refusal refused={saver.refused} onDiscard={onClose} />
          <DialogActions onClose={onClose} />
        </div>
      </Form>
    </Dialog>
  )
}
