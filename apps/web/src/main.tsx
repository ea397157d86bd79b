import './styles/tokens.css'
import './styles/base.css'
import { Context } from 'cordis'
import { createRoot } from 'react-dom/client'
import { Slots } from './api/slots'
import { connection } from './connection/connection'
import { mountEntries } from './shell/entries'
import { Shell } from './shell/shell'

const ctx = new Context()
new Slots(ctx, 'slots')
ctx.provide('connection', connection)
mountEntries(ctx)
connection.start()
createRoot(document.getElementById('app') as HTMLElement).render(<Shell />)
