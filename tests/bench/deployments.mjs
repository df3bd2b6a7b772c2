// Many Deployments with all the server's rules, beside ajv with js-yaml on the schema alone.
import fs from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv';
import { loadAll } from 'js-yaml';
import { Failure, root } from '../../scripts/lib/process.mjs';
import { binary, temporaryFolder } from '../support/cli.mjs';
import { ms, output, race, row } from './measure.mjs';

const COUNT = 5000;

const deployment = (name) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: ${name}
  namespace: shop
  labels:
    app.kubernetes.io/name: ${name}
    app.kubernetes.io/part-of: shop
spec:
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/name: ${name}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: ${name}
    spec:
      serviceAccountName: shop
      containers:
        - name: server
          image: example.com/shop/server:1.4.2
          args:
            - --config=/etc/shop/config.yaml
          ports:
            - name: http
              containerPort: 8080
          env:
            - name: LOG_LEVEL
              value: info
            - name: PASSWORD
              valueFrom:
                secretKeyRef:
                  name: database
                  key: password
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
            limits:
              memory: 256Mi
          readinessProbe:
            httpGet:
              path: /ready
              port: http
          securityContext:
            allowPrivilegeEscalation: false
            runAsNonRoot: true
          volumeMounts:
            - name: config
              mountPath: /etc/shop
      volumes:
        - name: config
          configMap:
            name: shop
`;

export async function deployments() {
  const bundle = Array.from({ length: COUNT }, (_, index) => deployment(`shop-${index}`)).join('---\n');
  const file = path.join(temporaryFolder({ 'bundle.yaml': bundle }), 'bundle.yaml');
  const { definitions } = JSON.parse(fs.readFileSync(path.join(root, 'crates/model/src/bundled/kinds.json'), 'utf8'));
  const ajv = new Ajv({ strict: false, allErrors: true, validateFormats: false });
  const validate = ajv.compile({ definitions, $ref: '#/definitions/apps.v1.Deployment' });
  const times = await race(
    {
      peer() {
        if (!loadAll(bundle).every((object) => validate(object))) throw new Failure('ajv refuses the Deployment');
      },
      native: () => output(binary, ['check', '--strict', '--threads', '1', file]),
    },
    { rounds: 15, warmUp: 3 },
  );
  const work = 'native, one thread, whole process: 5,000 Deployments (speed-up)';
  row(work, ms(times.native), `ajv and js-yaml ${ms(times.peer)}`, times.peer / times.native, { least: 3 });
}
