import { saved } from './store'

export type Language = 'en' | 'zh'
export type Theme = 'system' | 'light' | 'dark'

const chosen = saved<Language>('language', navigator.language.startsWith('zh') ? 'zh' : 'en')

/** It is fixed for the life of the page, so `t` works anywhere, at the top of a module too. */
export const language: Language = chosen.get()

export function setLanguage(next: Language): void {
  chosen.set(next)
  location.reload()
}

/** Both languages stand side by side, so that neither can be forgotten. */
export function t(english: string, chinese: string): string {
  return language === 'zh' ? chinese : english
}

export const theme = saved<Theme>('theme', 'system')

function showTheme(): void {
  document.documentElement.dataset.theme = theme.get()
}

document.documentElement.lang = t('en', 'zh-CN')
theme.subscribe(showTheme)
showTheme()
