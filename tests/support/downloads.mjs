// The tests of downloads, which the binary and `npx crdcheck` each do in their own way.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { GOOD, widget } from '../cli/fixtures.mjs';
import { NO_PROXIES, WIDGET_SCHEMA, startCatalog, startProxy } from './catalog-server.mjs';
import { execute, temporaryFolder } from './cli.mjs';

const WIDGET = '/example.com/widget_v1.json';
const TOO_LARGE = widget('{size: 10}');
const onlyWidget = (url) => (url === WIDGET ? [200, WIDGET_SCHEMA] : [404]);

export function testDownloads([program, ...first]) {
  /** Returns a function that checks these files, always with the same cache. */
  function project(files) {
    const [cwd, cache] = [temporaryFolder(files), temporaryFolder()];
    const check = (args, env) =>
      execute(program, [...first, 'check', ...args, '.'], {
        cwd,
        env: { ...NO_PROXIES, XDG_CACHE_HOME: cache, ...env },
      });
    return Object.assign(check, { downloads: path.join(cache, 'crdcheck/downloads-1') });
  }

  test('a catalog is asked once for each kind that needs it, and a second run works offline', async (t) => {
    const { url, asked, stop } = await startCatalog(t, onlyWidget);
    const other = TOO_LARGE.replace('Widget', 'Sprocket');
    const check = project({ 'a.yaml': TOO_LARGE, 'b.yaml': widget('{}'), 'c.yaml': GOOD, 'd.yaml': other });
    const online = await check(['--catalog', url]);
    assert.equal(online.status, 1);
    assert.ok(online.stdout.includes(url + WIDGET), 'the diagnostic names its schema');
    assert.match(online.stdout, /1 Sprocket \(example.com\/v1\)\n.*\nChecked 3 of 4 objects/);
    assert.deepEqual(asked.toSorted(), ['/example.com/sprocket_v1.json', WIDGET]);
    stop();
    assert.deepEqual(await check(['--catalog', url]), online);

    for (const file of fs.readdirSync(check.downloads).map((name) => path.join(check.downloads, name))) {
      fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/^\d+/, '1'));
    }
    const stale = await check(['--catalog', url]);
    assert.deepEqual([stale.status, stale.stdout], [1, online.stdout]);
    assert.match(stale.stderr, /took 2 schemas from an earlier download/);
  });

  test('several files are on their way at once', async (t) => {
    let release;
    const allHaveAsked = new Promise((resolve) => (release = resolve));
    const { url, asked } = await startCatalog(t, () => {
      if (asked.length === 3) release([200, WIDGET_SCHEMA]);
      return allHaveAsked;
    });
    const text = ['A', 'B', 'C'].map((kind) => widget('{}').replace('Widget', kind)).join('---\n');
    assert.match((await project({ 'a.yaml': text })(['--catalog', url])).stdout, /^Checked 3 objects/);
  });

  test('429 and 5xx are tried again, a redirect is followed, and the next catalog follows a 404', async (t) => {
    const now = { 'retry-after': '0' };
    const answers = [[404], [429, '', now], [503, '', now], [302, '', { location: '/moved' }], [200, WIDGET_SCHEMA]];
    const { url, asked } = await startCatalog(t, () => answers.shift());
    const { status } = await project({ 'a.yaml': TOO_LARGE })(['--catalog', `${url}/a`, '--catalog', `${url}/b/`]);
    assert.deepEqual([status, asked], [1, [`/a${WIDGET}`, ...Array(3).fill(`/b${WIDGET}`), '/moved']]);
  });

  for (const [what, answer, said] of [
    ['a refusal', [403], /status 403/],
    ['a lasting 500', [500, '', { 'retry-after': '0' }], /status 500/],
    ['a login page', [200, '<html>Sign in</html>'], /not a JSON Schema/],
    ['silence', new Promise(() => {}), /no answer within 1 s/],
  ]) {
    test(`${what} is said, is no pass, and is not cached`, async (t) => {
      const { url } = await startCatalog(t, () => answer);
      const check = project({ 'a.yaml': widget('{}') });
      const { status, stdout, stderr } = await check(['--timeout', '1', '--catalog', url.replace('//', '//me:hush@')]);
      assert.equal(status, 2);
      assert.match(stderr, said);
      assert.doesNotMatch(stdout + stderr, /hush/);
      assert.match(stdout, /The run is incomplete. Checked 0 of 1 object/);
      assert.ok(!fs.existsSync(check.downloads));
    });
  }

  test('a proxy is used, unless NO_PROXY names the host', async (t) => {
    const { url } = await startCatalog(t, onlyWidget);
    const proxy = await startProxy(t, url);
    const run = (env) => project({ 'a.yaml': TOO_LARGE })(['--catalog', url], { HTTP_PROXY: proxy.url, ...env });
    assert.deepEqual([(await run({ NO_PROXY: '127.0.0.1' })).status, proxy.asked], [1, []]);
    assert.deepEqual([(await run()).status, proxy.asked], [1, [new URL(url).host]]);
  });

  test('only a flag lets a modeline download', async (t) => {
    const { url, asked } = await startCatalog(t, onlyWidget);
    const check = project({ 'a.yaml': `# yaml-language-server: $schema=${url}${WIDGET}\n${TOO_LARGE}` });
    assert.deepEqual([(await check([])).status, asked], [0, []]);
    assert.deepEqual([(await check(['--download-modelines'])).status, asked], [1, [WIDGET]]);
  });

  test('a modeline that names a file of the catalog does not hide it', async (t) => {
    const { url, asked } = await startCatalog(t, onlyWidget);
    const check = project({ 'a.yaml': `# yaml-language-server: $schema=${url}${WIDGET}\n${TOO_LARGE}` });
    assert.deepEqual([(await check(['--catalog', url])).status, asked], [1, [WIDGET]]);
  });
}
