import { window } from 'vscode';

export const reasonOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** VS Code makes a link of `[text](command:...)` in a notification. */
const withoutLinks = (text: string) => text.replaceAll('](', '] (');

export const inform = (message: string) => void window.showInformationMessage(withoutLinks(message));

/** A command that shows its failure as "crdcheck cannot `verb`: reason". */
export function telling<Args extends unknown[]>(verb: string, work: (...args: Args) => Promise<unknown>) {
  return (...args: Args) =>
    work(...args).catch((error: unknown) => {
      void window.showErrorMessage(withoutLinks(`crdcheck cannot ${verb}: ${reasonOf(error)}`));
    });
}
