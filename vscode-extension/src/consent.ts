import { commands, type ExtensionContext } from 'vscode';

/** Something that the user has turned on for this workspace. It is not a setting, so no repository can turn it on. */
export class Consent<Choice> {
  constructor(
    private readonly extension: ExtensionContext,
    private readonly key: string,
    /** The name under which `package.json` tests for it. */
    private readonly contextKey: string,
    /** Why it cannot be given here. */
    readonly obstacle: () => string | undefined = () => undefined,
  ) {
    this.announce();
  }

  get choice(): Choice | undefined {
    return this.obstacle() ? undefined : this.extension.workspaceState.get<Choice>(this.key);
  }

  async remember(choice: Choice | undefined) {
    await this.extension.workspaceState.update(this.key, choice);
    this.announce();
  }

  private announce() {
    void commands.executeCommand('setContext', this.contextKey, this.choice !== undefined);
  }
}
