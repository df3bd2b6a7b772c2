// What must hold in both extension hosts. Each step starts and ends with widget.yaml active and no problems.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { CRD as PLAIN_CRD, WIDGET } from '../../editors/support/widget.mjs';
import { root } from '../../support/cli.mjs';
import { until } from '../../support/wait.mjs';
import { PATIENCE } from './code.mjs';

const MARKUP = '<b>Copies</b> ![a](https://example.invalid/a.png) [run](command:workbench.action.showCommands)';
const CRD = PLAIN_CRD.replace('How many copies run', MARKUP);

export const STATUS = '[id="crdcheck.crdcheck.schema"]';

export const FILES = {
  'crds/crd.yaml': CRD,
  'widget.yaml': WIDGET,
  'map.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\nimmutable: true\n',
  '.gitignore': '/build/',
  'build/stale.yaml': CRD.replace('small', 'tiny'),
};

/** Runs steps as subtests. They share one editor, so the first failure ends the run, and leaves a picture. */
export async function runSteps(t, code, steps) {
  for (const [name, step] of Object.entries(steps)) {
    let hasFailed = false;
    await t.test(name, () =>
      step(code).catch(async (error) => {
        hasFailed = true;
        await code.page.screenshot({ path: path.join(root, 'dist', `failed-${t.name.replaceAll(' ', '-')}.png`) });
        throw error;
      }),
    );
    if (hasFailed) return;
  }
}

export async function mistakeAndFix(code) {
  const { page } = code;
  await code.goToText(WIDGET, 'replicas|');
  await page.keyboard.type('s');
  await code.expectProblems(['widget.yaml:8']);
  await page.waitForSelector('.editor-instance .squiggly-error');
  await code.showActions('replicas');
  await page.keyboard.press('Enter');
  await code.seeLine('replicas: 3');
  await code.expectProblems([]);
  await page.waitForSelector('.editor-instance .squiggly-error', { state: 'detached' });
}

export const EDITING = {
  async 'the status item names the CRD, which is in a closed file'(code) {
    await code.see(STATUS, 'Widget: crd.yaml');
    await code.page.click('[id="status.problems"]');
    await code.page.waitForSelector('.markers-panel');
  },

  'a typed mistake gets a squiggle, and its fix removes it': mistakeAndFix,

  async "an unsaved edit of the CRD changes its resource's problems"(code) {
    await code.page.click(STATUS);
    await code.choose('Open the Schema');
    await code.page.waitForSelector('.monaco-editor.focused[data-uri$="/crd.yaml"]');
    await code.seeLine('of budget');
    await code.goToText(CRD, '[small|');
    await code.page.keyboard.type('ish');
    await code.expectProblems(['widget.yaml:7']);

    await code.page.locator('.markers-panel a.monaco-link').first().click();
    await code.seeLine('Reported:');
    await code.open('crd.yaml');
    await code.command('File: Revert File');
    await code.expectProblems([]);
    await code.open('widget.yaml');
  },

  async 'completion answers'(code) {
    await code.goToText(WIDGET, 'size: |small');
    await code.page.keyboard.press('Shift+End');
    await code.page.keyboard.type('gr');
    await code.showSuggestions('größer');
    await code.page.keyboard.press('Tab');
    await code.seeLine('size: größer');
    await code.expectProblems([]);
  },

  async 'hover answers, and a description stays text'(code) {
    await code.goToText(WIDGET, 'rep|licas');
    const hover = await code.showHover(MARKUP);
    assert.match(await hover.innerText(), /default: 1/);
    assert.equal(await hover.locator('img, b, a[data-href^="command:"]').count(), 0);
    await code.page.keyboard.press('Escape');
  },

  async "a built-in field has Kubernetes' description"(code) {
    await code.open('map.yaml');
    await code.goToText(FILES['map.yaml'], 'immut|able');
    await code.showHover('cannot be updated');
    await code.page.keyboard.press('Escape');
    await code.open('widget.yaml');
  },

  async 'a config names a schema in UTF-16 that git ignores'(code) {
    const gizmo = (text) => text.replaceAll('Widget', 'Gizmo').replaceAll('widget', 'gizmo');
    const files = {
      'build/gizmos.yaml': Buffer.from(`\ufeff${gizmo(CRD)}`, 'utf16le'),
      'gizmos/.crdcheck.yaml': 'schemas: [../build/gizmos.yaml]\n',
      'gizmos/gizmo.yaml': gizmo(WIDGET).replace('small', 'huge'),
    };
    fs.mkdirSync(path.join(code.folder, 'gizmos'));
    for (const [name, content] of Object.entries(files)) fs.writeFileSync(path.join(code.folder, name), content);
    await code.command('crdcheck: Check the Whole Workspace');
    await code.expectProblems(['gizmo.yaml:7']);
    fs.rmSync(path.join(code.folder, 'gizmos'), { recursive: true });
    await code.expectProblems([]);
    await code.open('widget.yaml');
  },

  async 'a check of the workspace finds a closed file, follows it, and ends with a restart'(code) {
    const other = path.join(code.folder, 'other.yaml');
    fs.writeFileSync(other, WIDGET.replace('small', 'huge'));
    await code.command('crdcheck: Check the Whole Workspace');
    await code.expectProblems(['other.yaml:7']);
    fs.writeFileSync(other, WIDGET.replace('3', 'three'));
    await code.expectProblems(['other.yaml:8']);
    await code.command('crdcheck: Restart');
    await code.expectProblems([]);
    await code.open('widget.yaml');
    await mistakeAndFix(code);
  },
};

/** These write files, which the web host reaches by a scheme other than `file:`. */
export const WRITING = {
  async 'saving applies the safe fixes'(code) {
    await code.open('crd.yaml');
    await code.goToText(CRD, 'type: |integer');
    await code.page.keyboard.press('Shift+End');
    await code.page.keyboard.press('Delete');
    await code.page.keyboard.type('[integer, "null"]');
    await code.page.keyboard.press('Escape');
    await code.expectProblems(['crd.yaml:25', 'widget.yaml:2']);
    await code.page.keyboard.press('Control+s');
    await until(
      () => fs.readFileSync(path.join(code.folder, 'crds/crd.yaml'), 'utf8').includes('nullable: true'),
      'the fix to be saved',
      PATIENCE,
    );
    await code.expectProblems([]);
    await code.open('widget.yaml');
  },

  async 'an example resource opens in a new file'(code) {
    await code.open('crd.yaml');
    await code.goToText(CRD, 'kind: |Widget');
    await code.showActions('Create an example resource');
    await code.page.keyboard.press('Enter');
    await code.page.waitForSelector('.monaco-editor.focused[data-uri$="/crd.example.yaml"]');
    await code.seeLine('team: example');
    await code.see(STATUS, 'Widget: crd.yaml');
    await code.open('widget.yaml');
  },
};
