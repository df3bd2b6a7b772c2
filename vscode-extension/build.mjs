// node build.mjs [--package]: bundles into dist/, which is the extension's root, and packs that into ../dist/.
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const here = path.dirname(fileURLToPath(import.meta.url));
const dist = path.join(here, 'dist');
fs.rmSync(dist, { recursive: true, force: true });

/**
 * @param {string} entry
 * @param {'node' | 'browser'} platform
 * @param {'cjs' | 'iife'} format
 */
async function bundle(entry, platform, format) {
  const { metafile } = await build({
    absWorkingDir: here,
    entryPoints: [`src/${entry}.ts`],
    outfile: `dist/${entry}.js`,
    bundle: true,
    minify: true,
    metafile: true,
    target: 'es2022',
    external: ['vscode'],
    platform,
    format,
  });
  return Object.keys(metafile.inputs);
}

const inputs = await Promise.all([
  bundle('desktop', 'node', 'cjs'),
  bundle('web', 'browser', 'cjs'),
  bundle('server/desktop', 'node', 'cjs'),
  bundle('server/web', 'browser', 'iife'),
]);

const packages = new Set(inputs.flat().flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
const notices = [...packages].sort().map((folder) => {
  const licence = fs.readdirSync(path.join(here, folder)).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${folder} has no licence file`);
  return `${path.basename(folder)}\n\n${fs.readFileSync(path.join(here, folder, licence), 'utf8')}`;
});
const descriptions = fileURLToPath(import.meta.resolve('crdcheck/descriptions.json'));
notices.push(`descriptions.json\n\n${JSON.parse(fs.readFileSync(descriptions, 'utf8')).notice}`);
fs.writeFileSync(path.join(dist, 'ThirdPartyNotices.txt'), notices.join('\n\n---\n\n'));

fs.copyFileSync(fileURLToPath(import.meta.resolve('crdcheck/lsp.wasm')), path.join(dist, 'server/crdcheck.wasm'));
fs.copyFileSync(descriptions, path.join(dist, 'server/descriptions.json'));
fs.copyFileSync(path.join(here, '../LICENSE'), path.join(dist, 'LICENSE'));
fs.copyFileSync(path.join(here, 'README.md'), path.join(dist, 'README.md'));
fs.cpSync(path.join(here, 'images'), path.join(dist, 'images'), { recursive: true });

// In the npm workspace the name `crdcheck` belongs to the library.
const source = JSON.parse(fs.readFileSync(path.join(here, 'package.json'), 'utf8'));
const manifest = { ...source, name: 'crdcheck', scripts: undefined, devDependencies: undefined, private: undefined };
fs.writeFileSync(path.join(dist, 'package.json'), JSON.stringify(manifest, null, 2));
fs.writeFileSync(path.join(dist, '.vscodeignore'), '');

if (process.argv.includes('--package')) {
  const packagePath = path.join(here, `../dist/crdcheck-${manifest.version}.vsix`);
  fs.mkdirSync(path.dirname(packagePath), { recursive: true });
  // VS Code shows a README's pictures only from an https address, which a release passes in.
  const baseImagesUrl = process.env.CRDCHECK_IMAGES_URL;
  const pictures = baseImagesUrl ? { baseImagesUrl } : { rewriteRelativeLinks: false };
  await createVSIX({ cwd: dist, packagePath, dependencies: false, allowMissingRepository: true, ...pictures });
}
