// A bar chart of the CEL rules' estimated costs against their budget.
import type { RuleCost } from 'crdcheck';
import { budgetShare } from 'crdcheck/codemirror';
import type { Report } from '../checker/report.js';
import { button, type Child, h, placeholder, plural } from '../ui/dom.js';
import { fileName, FILES } from '../work.js';
import { ReportPanel } from './report-panel.js';

const MOST_ROWS = 50;

/** Costs differ by factors of millions, so the axis is logarithmic: these are powers of ten of the budget. */
const [LOWEST, HIGHEST] = [-7, 3];
const along = (share: number) =>
  `${Math.min(100, Math.max(1, ((Math.log10(share) - LOWEST) / (HIGHEST - LOWEST)) * 100))}%`;

function cells(name: Child[], cost: number, limit: number): Child[] {
  const state = cost > limit ? 'over' : cost > limit / 2 ? 'near' : 'within';
  const exact = `${cost.toLocaleString('en')} of ${limit.toLocaleString('en')}`;
  return [
    h('span', { class: 'rule' }, ...name),
    h(
      'span',
      { class: 'track', title: exact },
      h('span', { class: `fill ${state}`, style: `width: ${along(cost / limit)}` }),
    ),
    h('span', { class: `share ${state}` }, budgetShare(cost, limit)),
  ];
}

export class Costs extends ReportPanel {
  readonly id = 'costs';
  readonly title = 'Costs';

  protected draw({ files }: Report): void {
    const rules = FILES.flatMap((file) => files[file].costs.map((rule) => ({ ...rule, file: fileName(file) })));
    if (rules.length === 0) {
      return this.display(
        placeholder(
          'No CEL rules',
          'Each rule in `x-kubernetes-validations` shows here against the server’s cost budget.',
        ),
      );
    }
    // The server adds up the rules of one version of one CRD.
    const schemas = new Map<string, typeof rules>();
    for (const rule of rules) {
      const key = `${rule.file} ${rule.crd} ${rule.version}`;
      if (!schemas.has(key)) schemas.set(key, []);
      schemas.get(key)?.push(rule);
    }
    const tick = (share: number, text: string) => h('span', { style: `left: ${along(share)}` }, text);
    const axis = h('span', { class: 'axis' }, tick(1e-5, '0.001%'), tick(1, 'budget'));
    const head = h('div', { class: 'cost head' }, h('span', {}, 'Estimated cost, log scale'), axis);
    const groups = [...schemas.values()].flatMap((rules) => this.#schema(rules));
    this.display(h('div', { class: 'costs', style: `--budget: ${along(1)}` }, head, ...groups));
  }

  #schema(rules: (RuleCost & { file: string })[]): Child[] {
    if (!rules[0]) return [];
    const { crd, version, schemaCost, schemaLimit } = rules[0];
    const title = [
      h('strong', {}, `${crd} ${version}`),
      h('span', { class: 'type' }, `${plural(rules.length, 'rule')} together`),
    ];
    const rows = rules
      .toSorted((a, b) => b.cost - a.cost)
      .slice(0, MOST_ROWS)
      .map((rule) => {
        const name = [h('span', { class: 'name' }, rule.path || 'root'), h('span', { class: 'type' }, rule.expression)];
        return button({ class: 'cost' }, () => this.context.reveal(rule), ...cells(name, rule.cost, rule.limit));
      });
    return [
      h('div', { class: 'cost total' }, ...cells(title, schemaCost, schemaLimit)),
      ...rows,
      rules.length > MOST_ROWS &&
        h('p', { class: 'caption' }, `and ${plural(rules.length - MOST_ROWS, 'cheaper rule')}`),
    ];
  }
}
