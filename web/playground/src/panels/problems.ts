import type { OldestVersion } from 'crdcheck';
import type { Report } from '../checker/service.js';
import { button, fill, h, placeholder, plural, prose } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { FILES } from '../work.js';
import { problem } from './problem.js';
import { ReportPanel } from './report-panel.js';

/** More rows than this would slow typing down, so the rest wait to be asked for. */
const PAGE = 50;
const MAX_CRDS = 5;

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
  fail(): void {
    this.badge.hidden = true;
    this.tools.textContent = '';
    this.display(placeholder('Not checked', 'The checker failed on this text. It tries again at your next edit.'));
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
    this.display(h('div', {}, list, more));
  }

  /** Finding the oldest version takes a check for each, so the verdict does not wait for it. */
  #showVerdict(report: Report): void {
    const element = verdict(report);
    this.display(element);
    void this.context.checker
      .ask('oldestVersions')
      .then((found = []) => element.append(...found.slice(0, MAX_CRDS).map(oldest)));
  }
}

function verdict({ files, kubernetesVersion }: Report): HTMLElement {
  if (!FILES.some((file) => files[file].holds === 'manifest')) {
    return placeholder('Nothing to check yet', 'A manifest starts with `apiVersion` and `kind`.');
  }
  const element = placeholder(
    'No problems',
    `Checked by the rules of Kubernetes ${kubernetesVersion.replace('-', ' to ')}.`,
  );
  element.prepend(icon('ok'));
  return element;
}

function oldest({ name, version, obstacles: [obstacle] }: OldestVersion): HTMLElement {
  const why = obstacle
    ? `. Line ${obstacle.range.start.line} holds it there: ${obstacle.message}`
    : ', the oldest that crdcheck knows.';
  return h('p', { class: 'oldest' }, h('code', {}, name), ...prose(` installs from Kubernetes ${version}${why}`));
}
