// Local storage, which a browser may have turned off or filled.
import { parseWork, type Work } from './work.js';

const WORK = 'crdcheck.work.v1';
const THEME = 'crdcheck.theme';

function read<T>(key: string, parse: (text: string) => T): T | undefined {
  try {
    const text = localStorage.getItem(key);
    return text === null ? undefined : parse(text);
  } catch {
    return undefined;
  }
}

function write(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export const loadWork = () => read(WORK, parseWork);
export const saveWork = (work: Work) => write(WORK, JSON.stringify(work));

export const loadTheme = () => read(THEME, (theme) => (theme === 'light' || theme === 'dark' ? theme : undefined));
export const saveTheme = (theme: 'light' | 'dark') => write(THEME, theme);
