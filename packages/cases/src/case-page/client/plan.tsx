import { Badge, format, revealed, t } from 'cinch/client'
import type { ReactNode } from 'react'
import type { Outputs } from '../../case/roles'
import { Part, Tag, Words } from './parts'
import { LEVELS } from './words'

export function Plan(plan: Outputs['diagnosis']): ReactNode {
  const risk = <Tag prefix={t('Risk: ', '风险：')} of={LEVELS[plan.risk_level]} />
  return (
    <>
      <Part title={t('What is to change', '修改方案')} aside={risk}>
        <Words text={plan.remediation_strategy} />
      </Part>
      <Part title={t('Likely causes', '可能的原因')}>
        {plan.hypotheses.map(({ description, confidence, code_locations }, index) => (
          <div key={index} className="cases-quote">
            <Words text={description} />
            <div className="row cases-wrap">
              <Badge>{t(`${format.percent(confidence)} sure`, `把握 ${format.percent(confidence)}`)}</Badge>
              {[...new Set(code_locations)].map((place) => (
                <code key={place}>{revealed(place)}</code>
              ))}
            </div>
          </div>
        ))}
      </Part>
      <Part title={t('What it affects', '影响范围')}>
        <Words text={plan.impact_scope} />
      </Part>
    </>
  )
}
