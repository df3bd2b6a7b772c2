import type { OldestVersion } from 'crdcheck';
import type { Report } from '../checker/report.js';
import { coverageOf, type Statement, versionsOf } from '../status.js';
import { button, fill, h, type Offer, offerButton, placeholder, plural, prose } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { FILES, TITLES } from '../work.js';
import { addChoices, problem } from './problem.js';
import { ReportPanel } from './report-panel.js';

/** More rows than this would slow typing down, so the rest wait to be asked for. */
const PAGE = 50;
const MAX_CRDS = 5;
const MAX_WITH_CHOICES = 3;

const all = (report: Report) => FILES.flatMap((file) => report.files[file].diagnostics);

export class Problems extends ReportPanel {
  readonly id = 'problems';
  readonly title = 'Problems';
  readonly badge = h('span', { class: 'count', hidden: true });
  readonly tools = h('div', { class: 'tools timing' }, 'Loading the checker…');

  override update(report: Report): void {
    const count = all(report).length;
    this.badge.textContent = String(count);
    this.badge.hidden = count === 0;
    this.tools.textContent = `Checked in ${report.milliseconds.toFixed(report.milliseconds < 10 ? 1 : 0)} ms`;
    super.update(report);
  }

  /** The old list would pass for a verdict on the new text. */
  fail(why: string): void {
    this.badge.hidden = true;
    this.tools.textContent = '';
    this.forget();
    this.display(placeholder('Not checked', why, { title: 'Try again', run: () => this.context.restart() }));
  }

  protected draw(report: Report): void {
    const diagnostics = all(report);
    if (diagnostics.length === 0) return this.#showVerdict(report);
    const list = h('ul', { class: 'problems' });
    const more = h('div', { class: 'more' });
    const addPage = () => {
      const page = diagnostics.slice(list.children.length, list.children.length + PAGE);
      list.append(...page.map((diagnostic) => h('li', {}, problem(this.context, diagnostic, 'list'))));
      const left = diagnostics.length - list.children.length;
      fill(more, left > 0 && button({}, addPage, `Show more (${plural(left, 'problem')} left)`));
    };
    addPage();
    for (const [index, diagnostic] of diagnostics.slice(0, MAX_WITH_CHOICES).entries()) {
      const row = list.children[index];
      if (row && diagnostic.fixes.length === 0) void addChoices(this.context, diagnostic, row);
    }
    const heading = h('p', { class: 'caption' }, `By the rules of ${versionsOf(report)}:`);
    this.display(h('div', {}, list, more, h('div', { class: 'after-problems' }, heading, this.#coverage(report))));
  }

  /** Finding the oldest version takes a check for each, so the verdict does not wait for it. */
  #showVerdict(report: Report): void {
    const element = verdict(report);
    element.append(this.#coverage(report));
    this.display(element);
    void this.context.checker
      .ask('oldestVersions')
      .then((found = []) => element.append(...found.slice(0, MAX_CRDS).map(oldest)));
  }

  #coverage(report: Report): HTMLElement {
    const line = ({ state, text }: Statement, file?: string, ...offers: Offer[]) =>
      h(
        'li',
        {},
        icon(state),
        h('span', {}, file && h('b', {}, `${file} `), ...prose(text), ...offers.map(offerButton)),
      );
    const retry = { title: 'Try again', run: () => this.context.retryDownloads() };
    const turnOff = { title: 'Turn off', run: () => this.context.useCatalog(false) };
    const lines = FILES.flatMap((file) =>
      coverageOf(report, file).map((statement) =>
        line(statement, TITLES[file], ...(statement.canRetry ? [retry] : [])),
      ),
    );
    const { wanted, failure } = report.catalog ?? {};
    if (failure !== undefined) lines.push(line({ state: 'warning', text: failure }, 'Catalog', retry, turnOff));
    else if (wanted) {
      const text = wanted.length > 0 ? 'downloading…' : 'asked about each unknown kind';
      lines.push(line({ state: 'note', text }, 'Catalog', turnOff));
    }
    return h('ul', { class: 'coverage', 'aria-label': 'What was checked' }, ...lines);
  }
}

function verdict(report: Report): HTMLElement {
  const statements = FILES.flatMap((file) => coverageOf(report, file));
  if (statements.length === 0)
    return placeholder('Nothing to check yet', 'A manifest starts with `apiVersion` and `kind`.');
  if (!FILES.some((file) => report.files[file].summary?.checked))
    return h('div', { class: 'placeholder' }, h('strong', {}, 'Nothing was checked'));
  const isWhole = statements.every(({ isGap }) => !isGap);
  const title = isWhole ? 'No problems' : 'No problems in what was checked';
  const element = placeholder(title, `By the rules of ${versionsOf(report)}.`);
  if (isWhole) element.prepend(icon('ok'));
  return element;
}

function oldest({ name, version, obstacles: [obstacle] }: OldestVersion): HTMLElement {
  const why = obstacle
    ? `. Line ${obstacle.range.start.line} holds it there: ${obstacle.message}`
    : ', the oldest that crdcheck knows.';
  return h('p', { class: 'oldest' }, h('code', {}, name), ...prose(` installs from Kubernetes ${version}${why}`));
}
