// The same folders give the same diagnostics in the binary, in `npx crdcheck` and in every language server.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { BAD, crd, utf16, widget } from '../cli/fixtures.mjs';
import { Client } from '../editors/support/client.mjs';
import { WIDGET_SCHEMA } from '../support/catalog-server.mjs';
import { binary, execute, root, temporaryFolder } from '../support/cli.mjs';

const NPX = [process.execPath, path.join(root, 'web/package/dist/command.js')];
const WASM_SERVER = [process.execPath, path.join(root, 'tests/package/support/serve.mjs')];

const upTo = (maximum) => crd(`{type: integer, maximum: ${maximum}}`);
const sized = (size) => widget(`{size: ${size}}`);
const NEEDS_SIZE = crd().replace(/( +)properties:\n +size/, '$1required: [size]\n$&');
const VENDORED = 'schemas: [vendor]\nexclude: [vendor]\n';

/** `paths` are the arguments or the workspace folders, and are tried in both orders. */
const CASES = {
  'two projects with different CRDs of one kind': {
    paths: ['east', 'plain', 'west'],
    files: {
      'east/.crdcheck.yaml': VENDORED,
      'east/vendor/crd.yaml': upTo(3),
      'east/w.yaml': sized(5),
      'plain/w.yaml': sized(5),
      'west/.crdcheck.yaml': VENDORED,
      'west/vendor/crd.yaml': upTo(7),
      'west/fine.yaml': sized(5),
      'west/w.yaml': sized(8),
    },
    expected: ['east/w.yaml:5 error', 'plain/w.yaml:2 warning', 'west/w.yaml:5 error'],
  },
  'schemas count in the order of the config, and in a folder by name': {
    files: {
      'a/.crdcheck.yaml': 'schemas: [../.schemas/2.yaml, ../.schemas]\n',
      'a/w.yaml': sized(5),
      'b/.crdcheck.yaml': 'schemas: [../.schemas]\n',
      'b/w.yaml': sized(5),
      '.crdcheck.yaml': 'exclude: [.schemas]\n',
      '.schemas/1/crd.yaml': upTo(3),
      '.schemas/1.yaml': upTo(7),
      '.schemas/2.yaml': upTo(7),
    },
    expected: ['b/w.yaml:5 error'],
  },
  'schema files that git ignores': {
    files: {
      '.gitignore': 'fetched/\n',
      '.crdcheck.yaml': 'schemas: [fetched]\n',
      'fetched/.gitignore': '*\n',
      'fetched/crd.yaml': upTo(3),
      'fetched/other.yaml': BAD,
      'w.yaml': sized(5),
    },
    expected: ['w.yaml:5 error'],
    usesGitignore: true,
  },
  'nested .gitignore files, from above the folder too': {
    paths: ['app'],
    files: {
      '.git/info/exclude': 'local.yaml\n',
      '.gitignore': '*.gen.yaml\n/app/out\n',
      'app/a.yaml': BAD,
      'app/a.gen.yaml': BAD,
      'app/local.yaml': BAD,
      'app/out/crd.yaml': upTo(3),
      'app/node_modules/a.yaml': BAD,
      'app/sub/.gitignore': '!keep.gen.yaml\na.yaml\n',
      'app/sub/a.yaml': BAD,
      'app/sub/keep.gen.yaml': BAD,
      'app/w.yaml': sized(5),
    },
    expected: ['app/a.yaml:5 error', 'app/sub/keep.gen.yaml:5 error', 'app/w.yaml:2 warning'],
    usesGitignore: true,
  },
  encodings: {
    files: {
      '.crdcheck.yaml': utf16('\ufeffexclude: [excluded.yaml]\n'),
      'excluded.yaml': BAD,
      'crd.yaml': utf16(`\ufeff${upTo(3)}`, 'be'),
      'latin1.yaml': Buffer.from(`${sized(1)}# größe\n`, 'latin1'),
      'marked.yaml': `\ufeff${sized(5)}`,
      'unmarked.yaml': utf16(sized(1)),
      'unmarked-values.yaml': utf16('size: 1\n'),
      'utf16.yaml': utf16(`\ufeff${sized(5)}`),
    },
    expected: ['latin1.yaml:6 warning', 'marked.yaml:5 error', 'unmarked.yaml:1 error', 'utf16.yaml:5 error'],
    usesEncodings: true,
  },
  'nested configs': {
    files: {
      '.crdcheck.yaml': 'schemas: [old/crd.yaml]\nexclude: [old, b.yaml]\n',
      'a.yaml': sized(5),
      'b.yaml': BAD,
      'lax/.crdcheck.yaml': 'severity: {unknown-field: warning}\n',
      'lax/a.yaml': sized(5),
      'lax/deep/b.yaml': BAD,
      'old/crd.yaml': upTo(3),
      'old/inner/.crdcheck.yaml': '',
      'old/inner/crd.yaml': upTo(7),
    },
    expected: ['a.yaml:5 error', 'lax/a.yaml:2 warning', 'lax/deep/b.yaml:5 warning'],
  },
  'charts and patches, with their files above or beside the folder': {
    paths: ['chart/templates', 'crds', 'overlay'],
    files: {
      'chart/Chart.yaml': 'apiVersion: v2\nname: demo\n',
      'chart/templates/w.yaml': sized(`"{{ include "size" . }}"`),
      'crds/crd.yaml': NEEDS_SIZE,
      'overlay/deep/Kustomization': 'patches:\n  - path: patch.yaml\n',
      'overlay/deep/patch.yaml': widget('{}'),
      'overlay/whole.yaml': widget('{}'),
    },
    expected: ['chart/templates/w.yaml:1 note', 'overlay/whole.yaml:5 error'],
  },
  'a local catalog and modelines': {
    files: {
      '.crdcheck.yaml': 'catalogs: [empty, catalog]\n',
      'empty/README.md': '',
      'catalog/example.com/widget_v1.json': WIDGET_SCHEMA,
      'own/schema.json': WIDGET_SCHEMA.replace('9', '20'),
      'own/fine.yaml': `# yaml-language-server: $schema=schema.json\n${sized(10)}`,
      'own/w.yaml': `# yaml-language-server: $schema=schema.json\n${sized(30)}`,
      'w.yaml': sized(10),
    },
    expected: ['own/w.yaml:6 error', 'w.yaml:5 error'],
  },
  'files that Kustomize and Flux will change': {
    files: {
      'crd.yaml': NEEDS_SIZE,
      'base/kustomization.yaml': 'resources: [w.yaml, typo.yaml]\n',
      'base/w.yaml': widget('{}'),
      'base/typo.yaml': widget('{}', '${NAME}'),
      'live/kustomization.yaml': 'resources: [../base]\npatches: [{path: size.yaml}]\n',
      'live/size.yaml': sized(1),
      'live/spare.yaml': widget('{}'),
      'sync.yaml':
        'apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nspec: {path: live, postBuild: {substitute: {NAME: a}}}\n',
    },
    expected: ['base/typo.yaml:5 error', 'sync.yaml:2 warning'],
  },
  links: {
    paths: ['app'],
    files: { 'app/w.yaml': sized(5), 'elsewhere/crd.yaml': upTo(3), 'elsewhere/a.yaml': BAD },
    links: { 'app/crd.yaml': '../elsewhere/crd.yaml', 'app/folder': '../elsewhere' },
    expected: ['app/w.yaml:5 error'],
  },
};

function typeOf(entry) {
  if (entry.isSymbolicLink()) return 'link';
  return entry.isDirectory() ? 'folder' : 'file';
}

function forEachFile(work) {
  const attempt = (uri) => {
    try {
      return work(fileURLToPath(uri));
    } catch {
      return null;
    }
  };
  return ({ uris }) => uris.map(attempt);
}

/** In reverse, since the order of a listing must not matter. */
const list = (folder) => fs.readdirSync(folder, { withFileTypes: true }).toReversed();

const FILE_SYSTEM = {
  'crdcheck/fileTypes': forEachFile((file) => typeOf(fs.statSync(file))),
  'crdcheck/listFolders': forEachFile((folder) => list(folder).map((entry) => [entry.name, typeOf(entry)])),
  'crdcheck/readBytes': forEachFile((file) => fs.readFileSync(file, 'base64')),
};

function find(file) {
  if (fs.statSync(file).isFile()) return [pathToFileURL(file).href];
  const entries = list(file).filter((entry) => entry.isDirectory() || entry.name.endsWith('.yaml'));
  return entries.flatMap((entry) => find(path.join(file, entry.name)));
}

/** A client as the first release asked for. It answers for .gitignore and encodings itself, and this one knows neither. */
const WALKING = {
  'crdcheck/findFiles': (params) => forEachFile(find)(params).flatMap((found) => found ?? []),
  'crdcheck/readFiles': forEachFile((file) => fs.readFileSync(file, 'utf8')),
};

async function fromCommand([program, ...first], cwd, paths) {
  const { stdout } = await execute(program, [...first, 'check', '--format', 'json', ...paths], { cwd });
  const describe = ({ file, range: { start }, severity, code, message }) =>
    `${file}:${start.line} ${severity} at ${start.column}, ${code}: ${message}`;
  return JSON.parse(stdout).diagnostics.map(describe).sort();
}

async function fromServer(t, folder, roots, options) {
  const client = await Client.start(t, {}, { folder, roots, ...options });
  await client.execute('checkWorkspace');
  const latest = new Map(
    client.all('textDocument/publishDiagnostics').map(({ uri, diagnostics }) => [uri, diagnostics]),
  );
  const describe = ([uri, diagnostics]) =>
    diagnostics.map(({ range: { start }, severity, code, message }) => {
      const [file, level] = [path.relative(folder, fileURLToPath(uri)), ['error', 'warning', 'note'][severity - 1]];
      return `${file}:${start.line + 1} ${level} at ${start.character + 1}, ${code}: ${message.split('\n')[0]}`;
    });
  return [...latest].flatMap(describe).sort();
}

for (const [name, { files, links = {}, paths = ['.'], expected, usesGitignore, usesEncodings }] of Object.entries(
  CASES,
)) {
  test(name, async (t) => {
    const folder = temporaryFolder(files);
    for (const [link, target] of Object.entries(links)) fs.symlinkSync(target, path.join(folder, link));
    const native = await fromCommand([binary], folder, paths);
    assert.deepEqual(
      native.map((line) => line.split(' at ')[0]),
      expected,
    );

    for (const order of paths.length > 1 ? [paths, paths.toReversed()] : [paths]) {
      const server = (options) => fromServer(t, folder, order, options);
      const hosts = {
        crdcheck: () => fromCommand([binary], folder, order),
        'npx crdcheck': () => fromCommand(NPX, folder, order),
        'crdcheck lsp': () => server({}),
        'npx crdcheck lsp': () => server({ command: [...NPX, 'lsp'] }),
        'crdcheck/lsp': () => server({ command: WASM_SERVER, options: { fileSystem: true }, answers: FILE_SYSTEM }),
      };
      if (!usesGitignore && !usesEncodings) {
        hosts['crdcheck/lsp with findFiles'] = () => server({ command: WASM_SERVER, answers: WALKING });
      }
      for (const [host, run] of Object.entries(hosts)) {
        assert.deepEqual({ host, order, found: await run() }, { host, order, found: native });
      }
    }
  });
}
