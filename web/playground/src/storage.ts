// Local storage, which a browser may have turned off or filled.

const THEME = 'crdcheck.theme';

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const storedKeys = () => attempt(() => Object.keys(localStorage)) ?? [];
export const read = (key: string) => attempt(() => localStorage.getItem(key)) ?? undefined;
export const remove = (key: string) => attempt(() => localStorage.removeItem(key));

/** Whether the browser took it. */
export function write(key: string, text: string): boolean {
  attempt(() => localStorage.setItem(key, text));
  return read(key) === text;
}

export const loadTheme = () => ['light', 'dark'].find((theme) => theme === read(THEME));
export const saveTheme = (theme: 'light' | 'dark') => write(THEME, theme);
