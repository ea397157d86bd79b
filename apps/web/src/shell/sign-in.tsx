import { type ReactNode, useState } from 'react'
import { t } from '../api/preferences'
import { useStore } from '../api/store'
import { connection } from '../connection/connection'
import { Button } from '../ui/button'
import { Problem } from '../ui/feedback'
import { Field, Form } from '../ui/form'

export function SignIn(): ReactNode {
  const refusal = useStore(connection.refusal)
  const [proof, setProof] = useState({ name: '', password: '' })
  const bind = (key: keyof typeof proof) => ({
    required: true,
    value: proof[key],
    onChange: ({ target }: { target: HTMLInputElement }) => setProof({ ...proof, [key]: target.value }),
  })
  return (
    <main className="sign-in">
      <img src="/icon.svg" alt="" width={40} height={40} />
      <h1>{t('Sign in to Cinch', '登录 Cinch')}</h1>
      <p className="muted">
        {t('Open the link that ', '请打开 ')}
        <code>cinch serve</code>
        {t(' prints, or use your account.', ' 输出的链接，或使用账号登录。')}
      </p>
      <Problem error={refusal} />
      <Form onSubmit={() => connection.signIn(proof)}>
        <Field label={t('Name', '用户名')}>
          <input autoComplete="username" autoCapitalize="none" {...bind('name')} />
        </Field>
        <Field label={t('Password', '密码')}>
          <input type="password" autoComplete="current-password" {...bind('password')} />
        </Field>
        <Button type="submit" tone="accent">
          {t('Sign in', '登录')}
        </Button>
      </Form>
    </main>
  )
}
