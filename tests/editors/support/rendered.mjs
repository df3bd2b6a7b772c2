// Faults that show only once the files are rendered.
import path from 'node:path';
import { tool } from '../../../scripts/lib/tools.mjs';
import { CRD, WIDGET } from './widget.mjs';

/** An environment in which Kustomize and Helm are found. */
export const RENDERERS = { PATH: `${path.dirname(tool('renderers', 'helm'))}${path.delimiter}${process.env.PATH}` };

export const OVERLAY = {
  'crd.yaml': CRD,
  'base/demo.yaml': WIDGET,
  'base/kustomization.yaml': 'resources: [demo.yaml]\n',
  'overlay/kustomization.yaml': `\
resources: [../base]
patches:
  - target: {kind: Widget}
    path: replicas.yaml
`,
  'overlay/replicas.yaml': '- {op: replace, path: /spec/replicas, value: -1}\n',
};

export const CHART = {
  'crd.yaml': CRD,
  'chart/Chart.yaml': 'apiVersion: v2\nname: demo\nversion: 1.0.0\n',
  'chart/values.yaml': 'size: huge\nother: small\n',
  'chart/templates/w.yaml': WIDGET.replace('small', '{{ .Values.size }}'),
};
