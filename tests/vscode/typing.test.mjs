import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { startCode } from './support/code.mjs';
import { runSteps, STATUS } from './support/editing.mjs';

const DOCUMENTS = {
  'crd.yaml': `\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kites.example.com
spec:
  group: example.com
  scope: Namespaced
  names:
    kind: Kite
    plural: kites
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
                - rule: self.min <= self.minimum
                  message: "too low"
              properties:
                size:
                  type: string
                  enum: [small, smaller]
                min:
                  type: integer
                minimum:
                  type: integer
`,
  'kite.yaml': `\
apiVersion: example.com/v1
kind: Kite
metadata:
  name: red
spec:
  size: small
  min: 1
  minimum: 2
`,
  'web.yaml': `\
apiVersion: apps/v1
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
      restartPolicy: Always
      containers:
        - name: web
          image: nginx
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports:
    - port: 80
      protocol: TCP
`,
};

test('a fresh window', async (t) => {
  const files = Object.fromEntries([...Object.keys(DOCUMENTS), 'new.yaml'].map((name) => [name, '']));
  const code = await startCode({ host: 'desktop', files, open: 'crd.yaml' });
  t.after(() => code.stop());

  const typed = (name, governing) => async () => {
    await code.open(name);
    const lists = await code.typeDocument(DOCUMENTS[name]);
    await code.page.keyboard.press('Control+s');
    await code.page.waitForSelector('.tab.active.dirty', { state: 'detached' });
    assert.equal(fs.readFileSync(path.join(code.folder, name), 'utf8'), DOCUMENTS[name]);
    assert.ok(lists > 0, 'no suggestions opened');
    await code.see(STATUS, governing);
  };

  await runSteps(t, code, {
    async 'an empty file has suggestions'() {
      await code.open('crd.yaml');
      await code.showSuggestions('');
      await code.see('.suggest-widget.visible .monaco-list-row', /apiVersion|New /i);
      await code.page.keyboard.press('Escape');
    },
    'a CRD with a rule is typed key by key': typed('crd.yaml', 'CustomResourceDefinition: built-in · 1.34'),
    'so is its resource': typed('kite.yaml', 'Kite: crd.yaml · 1.34'),
    'and so are a Deployment and a Service': typed('web.yaml', 'Service: built-in · 1.34'),

    async "Tab moves through a skeleton's places, and a quick fix chooses an allowed value"() {
      const { keyboard } = code.page;
      await code.open('new.yaml');
      await keyboard.type('Deploy');
      await code.showSuggestions('Deployment');
      await keyboard.press('Enter');
      await code.seeLine('image: nginx');
      for (const text of ['shop', 'app', 'busybox']) {
        await keyboard.type(text);
        await keyboard.press('Tab');
      }
      await keyboard.press('Enter');
      await keyboard.insertText('imagePullPolicy: Sometimes');
      await code.page.waitForSelector('.editor-instance .squiggly-error');
      await code.takeAction('Never');
      await code.seeLine('imagePullPolicy: Never');
      await keyboard.press('Control+s');
      await code.page.waitForSelector('.tab.active.dirty', { state: 'detached' });
      const text = fs.readFileSync(path.join(code.folder, 'new.yaml'), 'utf8');
      assert.deepEqual(text.match(/\w+: shop/g), ['name: shop', 'app: shop', 'app: shop']);
      assert.match(text, /- name: app\n {10}image: busybox\n {10}imagePullPolicy: Never$/);
    },
  });
});
