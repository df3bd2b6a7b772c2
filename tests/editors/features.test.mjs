// Each language feature over the protocol, in each position encoding, on CRLF text with wide characters.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { diagnostics, temporaryFolder } from '../support/cli.mjs';
import { Client } from './support/client.mjs';
import { CRD, crlf, WIDGET } from './support/widget.mjs';

const FILES = { 'définitions/crd.yaml': crlf(CRD), 'my widget.yaml': crlf(WIDGET) };
const [crd, widget] = Object.keys(FILES);
const editsOf = (action) => action.edit.documentChanges[0].edits;

for (const encoding of ['utf-8', 'utf-16', 'utf-32']) {
  describe(encoding, () => {
    async function start(t) {
      const client = await Client.start(t, FILES, { encoding });
      assert.equal(client.server.capabilities.positionEncoding, encoding);
      client.open(crd);
      client.open(widget);
      return client;
    }

    test('a mistake is marked, explained and fixed', async (t) => {
      const client = await start(t);
      await client.expect(widget, []);
      client.replace(widget, 'team', 'taem');
      const [problem] = await client.expect(widget, ['taem']);
      assert.equal(problem.severity, 1);
      assert.match(
        fs.readFileSync(fileURLToPath(problem.codeDescription.href), 'utf8'),
        new RegExp(`^# ${problem.code}\n\n\\w`),
      );
      const [fix] = await client.actions(widget, 'ta|em');
      assert.deepEqual(fix.diagnostics, [problem]);
      client.apply(widget, editsOf(fix));
      assert.equal(client.text(widget), FILES[widget]);
      await client.expect(widget, []);
    });

    test('a failed rule points at its place in the CRD', async (t) => {
      const client = await start(t);
      client.replace(widget, 'replicas: 3', 'replicas: 11');
      const [
        {
          message,
          relatedInformation: [{ location }],
        },
      ] = await client.expect(widget, ['spec']);
      assert.match(message, /größe 😀/);
      assert.equal(location.uri, client.uri(crd));
      assert.match(client.slice(crd, location.range), /^"?self.replicas <= 10"?$/);
    });

    test('completion of fields, values and CEL', async (t) => {
      const client = await start(t);
      const accept = async (name, around, label) => {
        const item = (await client.ask('completion', name, around)).find((item) => item.label === label);
        client.apply(name, [item.textEdit]);
        return item;
      };
      client.replace(widget, 'team: ops', 'te');
      const team = await accept(widget, 'te|}', 'team');
      assert.equal(team.documentation.value, 'Who is paged 😀');
      client.replace(widget, 'small', 'grö');
      await accept(widget, 'grö|', 'größer');
      assert.equal(client.text(widget), FILES[widget].replace('ops', '').replace('small', 'größer'));

      client.replace(crd, 'self.replicas <= 10', 'self.owner.t');
      await accept(crd, 'self.owner.t|', 'team');
      assert.equal(client.text(crd), FILES[crd].replace('self.replicas <= 10', 'self.owner.team'));
    });

    test('hover', async (t) => {
      const client = await start(t);
      const field = await client.ask('hover', widget, 'te|am');
      assert.equal(client.slice(widget, field.range), 'team');
      assert.equal(
        field.contents.value,
        '```yaml\nteam: string  # required\n```\n\nWho is paged 😀\n\n---\n\n- length: `at most 20`\n',
      );
      assert.match((await client.ask('hover', crd, 'max|Length')).contents.value, /most characters/);
      const expression = await client.ask('hover', crd, 'self.rep|licas');
      assert.equal(client.slice(crd, expression.range), 'self.replicas');
      assert.match(expression.contents.value, /self.replicas: int\n[^]*How many copies/);
    });

    test('definition', async (t) => {
      const client = await start(t);
      for (const [name, around, key] of [
        [widget, 'te|am', 'team'],
        [crd, 'self.rep|licas', 'replicas'],
      ]) {
        const { uri, range } = await client.ask('definition', name, around);
        assert.equal(uri, client.uri(crd));
        assert.equal(client.slice(crd, range), key);
        assert.deepEqual(range.start, client.place(crd, ` |${key}:`).position);
      }
    });

    test('outline and cost hints', async (t) => {
      const client = await start(t);
      const textDocument = { uri: client.uri(crd) };
      const lines = (symbols, depth = 0) =>
        symbols.flatMap(({ name, selectionRange, children }) => {
          assert.equal(client.slice(crd, selectionRange), name);
          return [' '.repeat(depth) + name, ...lines(children, depth + 1)];
        });
      const outline = lines(await client.request('textDocument/documentSymbol', { textDocument }));
      assert.deepEqual(outline, [
        'widgets.example.com',
        ' v1',
        '  spec',
        '   replicas',
        '   size',
        '   owner',
        '    note',
        '    team',
      ]);

      const hints = (line) =>
        client.request('textDocument/inlayHint', {
          textDocument,
          range: { start: { line, character: 0 }, end: { line: 999, character: 0 } },
        });
      const [hint, ...others] = await hints(0);
      assert.deepEqual(
        [hint.position, hint.label, others],
        [client.place(crd, '<= 10"|').position, 'cost 3, <0.1% of budget', []],
      );
      assert.deepEqual(await hints(hint.position.line + 1), []);
    });

    test('fix all, as on save', async (t) => {
      const client = await start(t);
      client.replace(crd, 'type: string}', 'type: [string, "null"]}');
      client.replace(crd, 'enum: [small, größer]', 'const: größer');
      const [all, ...others] = await client.actions(crd, '|apiVersion', { only: ['source.fixAll'] });
      assert.deepEqual([all.kind, others], ['source.fixAll.crdcheck', []]);
      assert.equal(editsOf(all).length, 2);
      client.apply(crd, editsOf(all));
      await client.expect(crd, []);
      assert.doesNotMatch(client.text(crd), /[^\r]\n/);
      assert.deepEqual(await client.actions(crd, '|apiVersion', { only: ['source.fixAll'] }), []);
    });

    test('ignoring a code on a line, and in a file', async (t) => {
      const client = await start(t);
      client.replace(widget, 'team: ops', 'team: ops, colour: 1');
      client.replace(widget, 'replicas: 3', 'weight: 3');
      const [{ code }] = await client.expect(widget, ['colour', 'weight']);
      const ignore = async (around, title) =>
        client.apply(widget, editsOf((await client.actions(widget, around)).find((action) => action.title === title)));
      await ignore('col|our', `Ignore ${code} on this line`);
      assert.ok(client.text(widget).includes(`spec:\r\n  # crdcheck: ignore ${code}\r\n  owner`));
      await client.expect(widget, ['weight']);
      await ignore('wei|ght', `Ignore ${code} in this file`);
      await client.expect(widget, []);
    });
  });
}

test('an example resource is created beside its CRD, under a free name, and passes', async (t) => {
  const client = await Client.start(t, { 'crd.yaml': CRD, 'crd.example.yaml': '# mine' });
  client.open('crd.yaml');
  const [{ command }] = await client.actions('crd.yaml', 'kind: Wid|get');
  await client.request('workspace/executeCommand', command);
  const [create, { edits }] = (await client.hear('workspace/applyEdit')).edit.documentChanges;
  assert.deepEqual(create, { kind: 'create', uri: client.uri('crd.example-2.yaml') });
  assert.equal((await client.hear('window/showDocument')).uri, create.uri);
  assert.match(edits[0].newText, /^apiVersion: example.com\/v1\nkind: Widget\n[^]*team: example\n$/);
  assert.deepEqual(await diagnostics([temporaryFolder({ 'crd.yaml': CRD, 'example.yaml': edits[0].newText })]), []);
});

test('a bare JSON Schema is converted to a CRD beside it, which passes', async (t) => {
  const client = await Client.start(t, { 'lamp.json': '{"type": "object", "properties": {"on": {"const": true}}}' });
  client.open('lamp.json');
  const [{ title, edit }] = await client.actions('lamp.json', '"ty|pe"');
  const [create, { edits }] = edit.documentChanges;
  assert.deepEqual([title, create], ['Convert to a CRD', { kind: 'create', uri: client.uri('lamp.crd.yaml') }]);
  assert.match(edits[0].newText, /kind: CustomResourceDefinition/);
  assert.deepEqual(await diagnostics([temporaryFolder({ 'crd.yaml': edits[0].newText })]), []);
});

test('a skeleton is a snippet whose lines are indented from the current one', async (t) => {
  const client = await Client.start(t, { 'crd.yaml': CRD });
  client.open('w.yaml', `${WIDGET.split('spec:')[0]}spec:\n  `);
  const items = await client.ask('completion', 'w.yaml', 'spec:\n  |');
  assert.deepEqual(
    items.map(({ label }) => label),
    ['size', 'owner', 'required fields', 'replicas'],
  );
  assert.deepEqual(
    [items[2].insertTextFormat, items[2].textEdit.newText],
    [2, 'size: ${1:small}\nowner:\n  team: ${2:example}'],
  );
});

test('a client that declares nothing gets plain answers', async (t) => {
  const client = await Client.start(t, {}, { capabilities: {} });
  client.open('crd.yaml', CRD);
  client.open('w.yaml', crlf(`${WIDGET.split('spec:')[0]}spec:\n  `));
  const items = await client.ask('completion', 'w.yaml', 'spec:\r\n  |');
  assert.equal(items[2].textEdit.newText, 'size: small\r\n  owner:\r\n    team: example');
  assert.equal((await client.ask('hover', 'crd.yaml', 'sco|pe')).contents.kind, 'plaintext');
  const symbols = await client.request('textDocument/documentSymbol', {
    textDocument: { uri: client.uri('crd.yaml') },
  });
  assert.deepEqual([symbols.at(-1).name, symbols.at(-1).containerName], ['team', 'owner']);
  assert.deepEqual(await client.actions('crd.yaml', 'kind: Wid|get'), []);
  assert.equal(client.server.capabilities.codeActionProvider, true);
  assert.ok(items.every(({ kind, command, insertTextMode }) => kind <= 18 && !command && !insertTextMode));

  client.open('many.yaml', WIDGET.replace('replicas: 3', 'replicas: 11'));
  const [problem] = await client.expect('many.yaml', ['spec']);
  assert.deepEqual(Object.keys(problem).sort(), ['code', 'message', 'range', 'severity', 'source']);
  assert.equal(client.published('many.yaml').at(-1).version, undefined);
  assert.deepEqual(
    client.heard.filter(({ method }) => method !== 'textDocument/publishDiagnostics'),
    [],
  );
});

test('a client whose code actions can only be commands gets its edits through one', async (t) => {
  const client = await Client.start(t, {}, { capabilities: { workspace: { applyEdit: true } } });
  client.open('crd.yaml', CRD);
  const [example] = await client.actions('crd.yaml', 'kind: Wid|get');
  await client.request('workspace/executeCommand', example);
  client.apply('crd.yaml', (await client.hear('workspace/applyEdit')).edit.changes[client.uri('crd.yaml')]);
  assert.ok(client.text('crd.yaml').startsWith(`${CRD}---\napiVersion: example.com/v1\n`));
});

test('types, schemas and a reference are made of the unsaved text, and a CRD of a JSON Schema', async (t) => {
  const client = await Client.start(t, {});
  const generate = (name, format) => client.execute('generate', { uri: client.uri(name), format });
  client.open('crd.yaml', CRD);
  assert.match((await generate('crd.yaml', 'typescript'))[0].text, /export [^]*Widget[^]*team: string/);
  assert.match((await generate('crd.yaml', 'markdown'))[0].text, /Who is paged/);
  const [{ name, text }] = await generate('crd.yaml', 'json-schema');
  assert.equal(name, 'example.com/widget_v1.json');
  client.open('schema.json', text);
  assert.match((await generate('schema.json', 'crd'))[0].text, /kind: CustomResourceDefinition/);
  await assert.rejects(generate('schema.json', 'typescript'), /found no CRD/);
  await assert.rejects(generate('crd.yaml', 'crd'), /found no JSON Schema/);
});

test("a stranger's description stays text", async (t) => {
  const description = '<img src=x> ![i](https://example.com/i.png) [run](command:quit) ```\\n# big';
  const client = await Client.start(t, { 'crd.yaml': CRD.replace('Who is paged 😀', description) });
  client.open('w.yaml', WIDGET);
  const escaped = '\\<img src=x\\> !\\[i\\](https://example.com/i.png) \\[run\\](command:quit) \\`\\`\\`\n\\# big';
  assert.ok((await client.ask('hover', 'w.yaml', 'te|am')).contents.value.includes(escaped));
  assert.equal((await client.ask('completion', 'w.yaml', 'te|am'))[0].documentation.value, escaped);
});

test("a built-in kind's fields have Kubernetes' descriptions", async (t) => {
  const client = await Client.start(t, { 'map.yaml': 'apiVersion: v1\nkind: ConfigMap\nimmutable: true\nbinary\n' });
  client.open('map.yaml');
  const offered = await client.ask('completion', 'map.yaml', 'binary|');
  assert.match(offered.find(({ label }) => label === 'binaryData').documentation.value, /contains the binary data/);
  client.replace('map.yaml', 'binary\n', '');
  assert.match((await client.ask('hover', 'map.yaml', 'immut|able')).contents.value, /cannot be updated/);
});

test('a whole word has suggestions when they are asked for, and none as it is typed', async (t) => {
  const client = await Client.start(t, {});
  client.open('s.yaml', 'apiVersion: v1\nkind: X\n');
  const ask = (around, triggerKind) =>
    client.request('textDocument/completion', { ...client.place('s.yaml', around), context: { triggerKind } });
  client.replace('s.yaml', 'X', 'Servic');
  assert.equal((await ask('Servic|', 1)).isIncomplete, true);
  client.replace('s.yaml', 'Servic', 'Service');
  assert.equal(await ask('Service|', 1), null);
  assert.equal(await ask('Service|', 3), null);
  assert.ok((await ask('Service|', 1)).items.some(({ label }) => label === 'ServiceAccount'));
});
