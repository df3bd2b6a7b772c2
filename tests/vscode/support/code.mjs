// Real VS Code (code-server in Chromium) with the built .vsix installed. The selectors are those of VS Code 1.114.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { tool } from '../../../scripts/lib/tools.mjs';
import { launchChromium } from '../../support/chromium.mjs';
import { root, temporaryFolder } from '../../support/cli.mjs';
import { until } from '../../support/wait.mjs';

/** The milliseconds that any one wait may take. */
export const PATIENCE = Number(process.env.CRDCHECK_PATIENCE ?? 180_000);
/** A brisk typist's pause between keys, and a longer one in which a list can open. */
const [KEY_PAUSE, LINE_PAUSE] = [30, 400];

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.enableExperiments': false,
  'workbench.editor.enablePreview': false,
  'workbench.tree.enableStickyScroll': false,
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'json.schemaDownload.enable': false,
  'remote.autoForwardPorts': false,
  'git.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'files.autoSave': 'off',
  'editor.codeActionsOnSave': { 'source.fixAll.crdcheck': 'explicit' },
  'problems.sortOrder': 'position',
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  'editor.stickyScroll.enabled': false,
};

class Code {
  #home = temporaryFolder();
  #server;
  #browser;

  async start({
    host,
    files,
    workspace,
    open,
    settings,
    env: extraEnv,
    trusted = true,
    viewport = { width: 1200, height: 850 },
    scale = 1,
  }) {
    this.folder = path.join(this.#home, 'widgets');
    fs.cpSync(temporaryFolder(files), this.folder, { recursive: true });
    const program = tool('code', 'code-server');
    // Its launcher runs the first Node on PATH.
    const PATH = `${path.dirname(program)}${path.delimiter}${extraEnv?.PATH ?? process.env.PATH}`;
    const env = { ...extraEnv, HOME: this.#home, TMPDIR: this.#home, EXTENSIONS_GALLERY: '{}', PATH };
    // VS Code takes its extensions' environment from a login shell.
    fs.writeFileSync(path.join(this.#home, '.profile'), `export PATH='${PATH}'\n`);
    const folders = ['--user-data-dir', `${this.#home}/data`, '--extensions-dir', `${this.#home}/extensions`];

    const { version } = JSON.parse(fs.readFileSync(path.join(root, 'vscode-extension/package.json'), 'utf8'));
    fs.copyFileSync(path.join(root, `dist/crdcheck-${version}.vsix`), `${this.#home}/crdcheck.vsix`);
    await promisify(execFile)(program, [...folders, '--install-extension', `${this.#home}/crdcheck.vsix`], { env });
    const where = host === 'web' ? { 'remote.extensionKind': { 'crdcheck.crdcheck': ['web'] } } : {};
    fs.mkdirSync(`${this.#home}/data/User`, { recursive: true });
    fs.writeFileSync(`${this.#home}/data/User/settings.json`, JSON.stringify({ ...SETTINGS, ...where, ...settings }));

    const flags = [
      '--bind-addr',
      '127.0.0.1:0',
      '--auth',
      'none',
      '--disable-telemetry',
      '--disable-update-check',
      '--disable-proxy',
    ];
    this.#server = spawn(program, [...folders, ...flags, ...(trusted ? ['--disable-workspace-trust'] : [])], {
      env,
      detached: true,
    });
    process.on('exit', this.#kill);
    let output = '';
    for (const stream of [this.#server.stdout, this.#server.stderr]) stream.on('data', (data) => (output += data));
    this.#browser = await launchChromium(['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1']);
    const listening = () => {
      assert.equal(this.#server.exitCode, null, output);
      return /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(output)?.[1];
    };
    const address = await until(listening, 'code-server', PATIENCE);

    this.page = await this.#browser.newPage({ viewport, deviceScaleFactor: scale, reducedMotion: 'reduce' });
    this.page.setDefaultTimeout(PATIENCE);
    const payload = JSON.stringify([['openFile', `vscode-remote://${address}${this.folder}/${open}`]]);
    const opened = workspace ? { workspace: path.join(this.folder, workspace) } : { folder: this.folder };
    await this.page.goto(`http://${address}/?${new URLSearchParams({ ...opened, payload })}`);
    await this.page.waitForSelector('.editor-instance .view-line');
  }

  #kill = () => {
    if (this.#server.exitCode === null && this.#server.signalCode === null) process.kill(-this.#server.pid, 'SIGKILL');
  };

  async stop() {
    await this.#browser?.close();
    if (!this.#server || this.#server.exitCode !== null) return;
    this.#kill();
    await once(this.#server, 'exit');
  }

  /** A key that is pressed too early is lost, so `act` is repeated until `locator` shows. Each try cancels the last, so each waits longer. */
  async retry(act, locator) {
    let timeout = 1500;
    const shows = async () => {
      await act();
      return locator
        .first()
        .waitFor({ timeout: (timeout *= 2) })
        .then(
          () => true,
          () => false,
        );
    };
    await until(shows, locator.toString(), PATIENCE);
  }

  /** Types into the quick input and takes the row that has `label`. */
  async #pick(query, label) {
    const row = this.page.locator('.quick-input-list .monaco-list-row.focused:visible', { hasText: label });
    await this.retry(async () => {
      await this.page.keyboard.press('Control+p');
      await this.page.fill('.quick-input-box input', query, { timeout: 20_000 }).catch(() => {});
    }, row);
    await this.page.keyboard.press('Enter');
  }

  command(title) {
    return this.#pick(`>${title}`, title);
  }

  async open(name) {
    await this.#pick(name, path.basename(name));
    await this.page.waitForSelector(`.editor-group-container.active .monaco-editor.focused[data-uri$="/${name}"]`);
  }

  async goTo(line, column) {
    await this.#pick(`:${line}:${column}`, `line ${line}`);
    await this.see('[id="status.editor.selection"]', `Ln ${line}, Col ${column}`);
    await this.page.waitForSelector('.editor-instance .monaco-editor.focused');
  }

  /** Puts the cursor at the `|` of `around`, which is on one line of `text`, the file's current content. */
  goToText(text, around) {
    const lines = text.slice(0, text.indexOf(around.replace('|', '')) + around.indexOf('|')).split('\n');
    return this.goTo(lines.length, lines.at(-1).length + 1);
  }

  /** Types as a person does, who keeps the indentation that the editor gives or corrects it. Counts the lists that opened. */
  async typeDocument(text) {
    const { page } = this;
    const column = async () => Number(/Col (\d+)/.exec(await page.innerText('[id="status.editor.selection"]'))[1]) - 1;
    const list = page.locator('.suggest-widget.visible');
    let lists = 0;
    for (const line of text.split('\n')) {
      const indentation = line.search(/\S|$/);
      for (let at; (at = await column()) !== indentation;) {
        await page.keyboard.press(at > indentation ? 'Backspace' : 'Space');
        await until(async () => (await column()) !== at, 'the cursor to move');
      }
      if (line === '') break;
      // A list that is open one key before the end is the one that could take the Enter.
      const [start, middle, end] = /^ *(.{2})(.*)(.)$/.exec(line).slice(1);
      for (const keys of [start, middle]) {
        await page.keyboard.type(keys, { delay: KEY_PAUSE });
        await list.waitFor({ timeout: lists === 0 ? 10_000 : LINE_PAUSE }).catch(() => {});
        lists += await list.count();
      }
      await page.keyboard.type(end);
      await sleep(LINE_PAUSE);
      // A busy machine is slow to answer the last key. A list that stays open after that gets the Enter.
      await list.waitFor({ state: 'detached', timeout: 10_000 }).catch(() => {});
      await page.keyboard.press('Enter');
      await sleep(LINE_PAUSE / 2);
    }
    return lists;
  }

  /** Takes a row of the quick pick that is open. */
  choose(label) {
    return this.page.locator('.quick-input-list .monaco-list-row:visible', { hasText: label }).first().click();
  }

  /** Answers the dialog for opening a file. */
  async pickFile(file) {
    await this.see('.quick-input-list .monaco-list-row:visible', '..');
    await this.page.fill('.quick-input-box input', file);
    await this.see('.quick-input-list .monaco-list-row:visible', path.basename(file));
    await this.page.keyboard.press('Enter');
  }

  see(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  seeLine(text) {
    return this.see('.editor-instance .view-line', text);
  }

  /** Waits until the Problems view shows exactly these, each as `file:line`. */
  async expectProblems(expected) {
    const read = () =>
      this.page.$$eval('.markers-panel .monaco-list-row', (rows) => {
        let file;
        return rows
          .sort((a, b) => a.dataset.index - b.dataset.index)
          .flatMap((row) => {
            if (row.ariaLevel === '1') file = row.querySelector('.label-name').textContent;
            return row.ariaLevel === '2'
              ? [`${file}:${/\d+/.exec(row.querySelector('.marker-line').textContent)}`]
              : [];
          });
      });
    let shown;
    await until(async () => String((shown = await read())) === String(expected), 'problems', PATIENCE).catch(() => {});
    assert.deepEqual(shown, expected);
  }

  /** Opens the list of code actions at the cursor. */
  async showActions(title) {
    const row = this.page.locator('.action-widget .monaco-list-row.action.focused', { hasText: title });
    await this.retry(async () => {
      await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('Control+Period');
    }, row);
  }

  async takeAction(title) {
    await this.showActions('');
    await this.see('.action-widget .monaco-list-row.action', title);
    const focused = this.page.locator('.action-widget .monaco-list-row.action.focused', { hasText: title });
    while ((await focused.count()) === 0) await this.page.keyboard.press('ArrowDown');
    await this.page.keyboard.press('Enter');
  }

  async showSuggestions(label) {
    const row = this.page.locator('.suggest-widget.visible .monaco-list-row.focused', { hasText: label });
    await this.retry(async () => {
      await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('Control+Space');
    }, row);
  }

  async showHover(text) {
    const hover = this.page.locator('.monaco-hover:visible', { hasText: text });
    await this.retry(async () => {
      await this.page.keyboard.press('Control+k');
      await this.page.keyboard.press('Control+i');
    }, hover);
    return hover.first();
  }
}

/** `host` is the extension host, `desktop` or `web`; `open` and any `workspace` are among `files`. Call `stop()` when done. */
export async function startCode(options) {
  const code = new Code();
  try {
    await code.start(options);
  } catch (error) {
    await code.stop();
    throw error;
  }
  return code;
}
