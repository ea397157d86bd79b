import './cases.css'
import { type Place, useRoute } from 'cinch/client'
import type { ReactNode } from 'react'
import { CaseView } from './case'
import { Queue } from './queue'

export default function CasesPage({ cwd }: Place): ReactNode {
  const id = useRoute().case
  return id ? <CaseView key={id} id={id} /> : <Queue cwd={cwd} />
}
