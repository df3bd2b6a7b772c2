// Whole documents, typed key by key with the default settings.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { checked, codes, editor, link, open, textOf, typeAtEnd } from './support.mjs';

const CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kite, plural: kites}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [size]
              x-kubernetes-validations:
                - rule: self.size <= self.sizeLimit
                  message: it's too large (see sizeLimit
              properties:
                size:
                  type: integer
                sizeLimit: {type: integer, default: 9}
                colour:
                  type: string
                  enum:
                    - Red
                    - RedAndWhite
`;

const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
      - name: web
        image: nginx
        args:
        - --verbose
        - |
          - a line:
          another
        imagePullPolicy: Always

      # Second.
      - name: log
        image: "log:1"
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports:
    - port: 80
`;

const KITE = `apiVersion: example.com/v1
kind: Kite
metadata:
  name: a
spec:
  colour: Red
  size: 3
`;

/** The checker answers in order, so suggestions come before the verdict. Enter takes them only after 75 ms more. */
async function letSuggestionsOpen(page) {
  await checked(page);
  await sleep(100);
}

/** The pause before the last letter lets a list open that the whole word has to close again. */
async function typeLine(page, text) {
  for (const part of [text.slice(0, -1), text.slice(-1)].filter(Boolean)) {
    await page.keyboard.type(part);
    await letSuggestionsOpen(page);
  }
}

const currentLine = (page) => page.locator('.cm-focused .cm-activeLine').textContent();

/** Types every character, and never looks at the screen. */
async function typeBlind(page, text) {
  for (const line of text.split('\n').slice(0, -1)) {
    await typeLine(page, line);
    await page.keyboard.press('Enter');
  }
}

/** Never types indentation, and presses Backspace where Enter supplied too much. */
async function typeWatching(page, text) {
  for (const [index, line] of text.split('\n').entries()) {
    if (index > 0) await page.keyboard.press('Enter');
    let start = index > 0 ? await currentLine(page) : '';
    // A blank line in the middle needs nothing but the next Enter.
    if (line === '' && index < text.split('\n').length - 1) continue;
    for (; !line.startsWith(start); start = await currentLine(page)) await page.keyboard.press('Backspace');
    const rest = line.slice(start.length);
    assert.doesNotMatch(rest, /^ /, `Enter did not indent \`${line}\``);
    await typeLine(page, rest);
  }
}

for (const [who, type] of Object.entries({ 'all their spaces': typeBlind, 'no indentation': typeWatching })) {
  test(`whoever types ${who} gets a CRD, its resource and a Deployment as they are`, async (t) => {
    const page = await open(t, link({}));
    const resources = `${KITE}---\n${DEPLOYMENT}`;
    for (const [title, text] of Object.entries({ CRD, Resource: resources })) {
      await editor(page, title).click();
      await type(page, text);
      assert.equal(await textOf(page, title), text);
    }
    assert.deepEqual(await codes(page), []);
  });
}

test('what Enter supplies, and what typing over it gives', async (t) => {
  const page = await open(t, link({}));
  // The keys, with `<` for Backspace, and the text that they give.
  const lists = [
    ['a:\n- x\ny', 'a:\n  - x\n  - y'],
    ['a:\n- x\n- y', 'a:\n  - x\n  - y'],
    ['a:\n- x\n-1\n--v', 'a:\n  - x\n  - -1\n  - --v'],
    ['a:\n- x\n- - y\nz', 'a:\n  - x\n  - - y\n    - z'],
    ['a:\n- http://x\n# c', 'a:\n  - http://x\n  # c'],
    ['a:\n- x\n<<b: 1', 'a:\n  - x\nb: 1'],
    ['a:\n- x\n\n<b: 1', 'a:\n  - x\n\nb: 1'],
    ['a:\n- b: 1\nc: 2\n- b: 3', 'a:\n  - b: 1\n    c: 2\n  - b: 3'],
    ['a:\n- b:\n- c', 'a:\n  - b:\n      - c'],
    ['a:\n- x\n---\nb: 1\n---', 'a:\n  - x\n---\nb: 1\n---'],
    ['a:\n- b: >-\nx\n<c:\nd', 'a:\n  - b: >-\n      x\n    c:\n      d'],
  ];
  const listsAtTheMargin = [
    'rules:\n- a\n- b\nkind: c\nd:\n- e\nf:\n  g: 1',
    'rules:\n- verbs: [get]\n  resources:\n  - pods\n- verbs: []\nkind: c',
    'rules:\n- verbs:\n  - get\n  resources: []',
    'rules:\n- a: 1\n- a: 2',
    'rules:\n- a\n- b: 1',
  ];
  const cases = [
    ...lists.map(([keys, text]) => [`m:\nn: 1\n<${keys}`, `m:\n  n: 1\n${text}`]),
    ...listsAtTheMargin.map((text) => [text, text]),
    ['a:\n- x\nhttp://y\nz', 'a:\n- x\n- http://y\n- z'],
    ['a:\nb: 1\nc: 2', 'a:\n  b: 1\n  c: 2'],
    ['a: # why\nb', 'a: # why\n  b'],
    ['a: |\n- x\ny:\n---', 'a: |\n  - x\n  y:\n  ---'],
    ['a: [\n"x",\n<]', 'a: [\n  "x",\n]'],
    ['a:\n    b:\n        - c\nd: 1', 'a:\n    b:\n        - c\nd: 1'],
  ];
  for (const [keys, expected] of cases) {
    await editor(page, 'Resource').press('ControlOrMeta+a');
    await page.keyboard.press('Delete');
    for (const key of keys) await page.keyboard.press({ '<': 'Backspace', '\n': 'Enter' }[key] ?? key);
    assert.equal((await editor(page, 'Resource').locator('.cm-line').allTextContents()).join('\n'), expected);
  }
});

test('Enter indents again once the cursor has moved, and follows the indentation that is there', async (t) => {
  const page = await open(t, link({}));
  await editor(page, 'Resource').click();
  await page.keyboard.type('a:\n    b: 1');
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.press('End');
  await page.keyboard.type('\nc: 2');
  assert.equal(await textOf(page, 'Resource'), 'a:\n    c: 2\n    b: 1');
});

test('Tab moves through the places of a skeleton', async (t) => {
  const page = await open(t, link({ schema: CRD }));
  await editor(page, 'Resource').click();
  await page.keyboard.press('Control+Space');
  await page.getByRole('option', { name: /Kite/ }).first().click();
  await page.keyboard.type('mine');
  await page.keyboard.press('Tab');
  await page.keyboard.type('4');
  await page.keyboard.press('Tab');
  assert.match(await textOf(page, 'Resource'), /^metadata:\n {2}name: mine\nspec:\n {2}size: 4$/m);
  assert.deepEqual(await codes(page), []);
});

async function take(page, label, key) {
  await page.getByRole('option', { name: label, selected: true }).waitFor();
  await letSuggestionsOpen(page);
  await page.keyboard.press(key);
}

test('Tab leaves the last place as it was typed or chosen, and Enter then starts a new line', async (t) => {
  const page = await open(t, link({}));
  await editor(page, 'CRD').press('Control+Space');
  await take(page, 'CustomResourceDefinition', 'Enter');
  for (let place = 1; place < 9; place++) await page.keyboard.press('Tab');
  await page.keyboard.type('int');
  await take(page, 'integer', 'Tab');
  await page.keyboard.press('Tab');
  await page.keyboard.type('\nminimum: 1');
  assert.match(await textOf(page, 'CRD'), /\n {16}size:\n {18}type: integer\n {18}minimum: 1$/);

  await editor(page, 'Resource').pressSequentially('Deploy');
  await take(page, 'Deployment', 'Enter');
  for (const key of ['Tab', 'Tab', 'Shift+Tab', 'Tab']) await page.keyboard.press(key);
  await page.keyboard.type('busybox');
  await page.keyboard.press('Tab');
  await page.keyboard.type('\nworkingDir: /');
  assert.match(await textOf(page, 'Resource'), /\n {10}image: busybox\n {10}workingDir: \/$/);
  assert.deepEqual(await codes(page), []);
});

test('the cursor follows a suggestion that is taken before any letter is typed', async (t) => {
  const page = await open(t, link({ schema: CRD, resource: 'apiVersion: example.com/v1\nkind: Kite\nspec:\n' }));
  await typeAtEnd(page, 'Resource', '  col');
  await take(page, 'colour', 'Enter');
  await take(page, /^Red$/, 'Enter');
  await page.keyboard.type('\nsize: 1');
  assert.match(await textOf(page, 'Resource'), /\nspec:\n {2}colour: Red\n {2}size: 1$/);
});
