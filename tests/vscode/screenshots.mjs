// Takes the pictures in vscode-extension/images from the built .vsix.
import fs from 'node:fs';
import path from 'node:path';
import { root } from '../support/cli.mjs';
import { startCode } from './support/code.mjs';
import { STATUS } from './support/editing.mjs';

/** A playground example, without the comment that introduces it there. */
const example = (name) =>
  fs.readFileSync(path.join(root, 'examples/playground', name), 'utf8').replace(/^(#.*\n)+/, '');

const files = {
  'rollouts.yaml': example('enum-as-one-of/schema.yaml'),
  'routers.yaml': example('cel-cost/schema.yaml'),
  'databases.yaml': example('resource-mistakes/schema.yaml'),
  'orders.yaml': example('resource-mistakes/resource.yaml'),
  'scaler.yaml':
    'apiVersion: keda.sh/v1alpha1\nkind: ScaledObject\nmetadata:\n  name: orders\nspec:\n  scaleTargetRef:\n    name: orders\n',
};
const settings = {
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.activityBar.location': 'hidden',
  'workbench.layoutControl.enabled': false,
  'window.commandCenter': false,
  'breadcrumbs.enabled': false,
  'editor.occurrencesHighlight': 'off',
  'editor.hover.above': false,
};
const viewport = { width: 1060, height: 600 };

const code = await startCode({ host: 'desktop', files, open: 'rollouts.yaml', settings, viewport, scale: 1.25 });
try {
  const { page } = code;
  const shoot = async (name) => {
    await page.waitForSelector('.editor-instance :is(.squiggly-error, .squiggly-warning)');
    // Below the title bar.
    const { y } = await page.locator('.part.editor').boundingBox();
    const clip = { x: 0, y, width: viewport.width, height: page.viewportSize().height - y };
    await page.screenshot({
      path: path.join(root, `vscode-extension/images/${name}.png`),
      clip,
      animations: 'disabled',
    });
    await page.keyboard.press('Escape');
  };
  await code.see(STATUS, 'built-in');
  await code.command('View: Toggle Primary Side Bar Visibility');
  await code.command('Notifications: Clear All Notifications');

  await page.click('[id="status.problems"]');
  await code.expectProblems(['rollouts.yaml:23']);
  await code.goToText(files['rollouts.yaml'], 'one|Of');
  await code.showActions('enum');
  await shoot('fix');

  await code.command('View: Toggle Panel Visibility');
  await code.command('View: Close All Editors');
  await code.open('routers.yaml');
  await code.goToText(files['routers.yaml'], '<= 300|');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Shift+Home');
  await page.keyboard.type(`${' '.repeat(16)}- rule: self.`);
  await code.showSuggestions('timeout');
  await code.seeLine('of budget');
  await shoot('cel');

  await code.command('View: Revert and Close Editor');
  await code.open('databases.yaml');
  await code.goToText(files['databases.yaml'], '|engine:');
  await code.command('View: New Editor Group to the Left');
  await code.open('orders.yaml');
  await code.goToText(files['orders.yaml'], 'Post|gress');
  await code.see(STATUS, 'Database: databases.yaml');
  await page.waitForSelector('.editor-group-container.active .squiggly-error');
  await code.showHover('Which database');
  await shoot('resource');

  await code.command('View: Close All Editors');
  await code.open('scaler.yaml');
  await code.goToText(files['scaler.yaml'], 'Scaled|Object');
  await code.see(STATUS, 'no schema');
  await page.setViewportSize({ ...viewport, height: 360 });
  await code.showActions('public catalog');
  await shoot('sources');
} catch (error) {
  await code.page.screenshot({ path: path.join(root, 'dist/failed-screenshots.png') });
  throw error;
} finally {
  await code.stop();
}
