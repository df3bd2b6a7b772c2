import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { tool } from '../../scripts/lib/tools.mjs';
import { binary, execute, root, temporaryFolder } from '../support/cli.mjs';
import { CRD, crlf, WIDGET } from './support/widget.mjs';

test('Neovim, set up as docs/editors.md says', async () => {
  const [, setUp] = /```lua\n([^]*?)```/.exec(fs.readFileSync(path.join(root, 'docs/editors.md'), 'utf8'));
  const home = temporaryFolder({ 'init.lua': setUp });
  const cwd = temporaryFolder({
    '.git/HEAD': '',
    'crds/crd.yaml': CRD,
    'widget.yaml': crlf(WIDGET.replace('team', 'taem')),
  });
  const folders = Object.fromEntries(['CONFIG', 'DATA', 'STATE', 'CACHE'].map((name) => [`XDG_${name}_HOME`, home]));
  const env = { ...folders, PATH: `${path.dirname(binary)}${path.delimiter}${process.env.PATH}` };
  const args = [
    '--headless',
    '-n',
    '-u',
    `${home}/init.lua`,
    '-l',
    path.join(root, 'tests/editors/support/neovim.lua'),
  ];
  const { status, stdout, stderr } = await execute(tool('nvim', 'nvim'), args, { cwd, env });
  assert.equal(status, 0, stderr);

  const seen = JSON.parse(stdout);
  assert.match(seen.hover, /Who is paged 😀/);
  assert.deepEqual(
    { ...seen, hover: undefined },
    {
      encoding: 'utf-8',
      marked: 'taem',
      hover: undefined,
      completions: ['small', 'größer'],
      definition: ['crd.yaml', 'size'],
      hints: ['cost 3, <0.1% of budget'],
      markedAfterEditOfCrd: 'small',
      markedAfterChangeOnDisk: 'Widget',
    },
  );
  assert.equal(fs.readFileSync(path.join(cwd, 'widget.yaml'), 'utf8'), crlf(WIDGET));
});
