import { type Example, EXAMPLES } from './examples.js';
import { loadTheme, saveTheme } from './storage.js';
import { button, fill, h, toggle } from './ui/dom.js';
import { icon } from './ui/icons.js';
import { showDialog, showMenu } from './ui/overlays.js';
import { type Settings, VERSIONS } from './work.js';

interface Actions {
  onExample(example: Example): void;
  onRecent(): void;
  onSettings(): void;
  onShare(): void;
}

const MOD = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

const KEYS = [
  ['Complete', 'Ctrl Space'],
  ['Next place of a snippet', 'Tab'],
  ['Fixes and other actions', `${MOD} .`],
  ['Describe what is at the cursor', `${MOD} K`],
  ['Go to definition', `${MOD} B`, 'F12'],
  ['Next problem', 'F8'],
  ['Previous problem', 'Shift F8'],
  ['Find', `${MOD} F`],
  ['Leave the editor', 'Esc Tab'],
];

function showKeys(): void {
  const chord = (keys: string) => h('span', {}, ...keys.split(' ').map((key) => h('kbd', {}, key)));
  const rows = KEYS.flatMap(([action, ...chords]) => [h('dt', {}, action), h('dd', {}, ...chords.map(chord))]);
  showDialog('Keyboard', 'keys', h('dl', { class: 'dialog-body' }, ...rows));
}

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  saveTheme((dataset.theme = isDark ? 'light' : 'dark'));
}

export class Header {
  readonly element: HTMLElement;
  readonly #version;
  readonly #strict;
  readonly #mapKeys;
  readonly #recent;

  constructor({ onExample, onRecent, onSettings, onShare }: Actions) {
    const theme = loadTheme();
    if (theme) document.documentElement.dataset.theme = theme;
    const options = VERSIONS.map((value) => h('option', { value }, value.includes('-') ? 'All' : value));
    this.#version = h('select', {}, ...options);
    this.#version.addEventListener('change', onSettings);
    this.#strict = toggle('Strict', 'Skip nothing: whatever kubectl would refuse is an error', onSettings);
    this.#mapKeys = toggle(
      'Map keys',
      'The property-names feature (KEP-5667), which no release of Kubernetes has',
      onSettings,
    );
    const items = EXAMPLES.map((example) => ({
      content: [h('strong', {}, example.title), h('span', { class: 'summary' }, example.summary)],
      choose: () => onExample(example),
    }));
    const showExamples = () => showMenu('Examples', examples.getBoundingClientRect(), items);
    const examples: HTMLElement = button(
      { class: 'examples', 'aria-haspopup': 'menu' },
      showExamples,
      'Examples',
      icon('chevron'),
    );
    const tool = (label: string, className: string) => ({
      class: `ghost square ${className}`,
      title: label,
      'aria-label': label,
    });
    this.#recent = button({ class: 'documents', 'aria-haspopup': 'dialog' }, onRecent);
    this.showRisk(false);
    this.element = h(
      'header',
      {},
      h('h1', {}, h('img', { src: './icon.svg', alt: '', width: 26, height: 26 }), 'crdcheck'),
      h('p', { class: 'tagline' }, 'The Kubernetes API server’s verdict, as you type'),
      this.#recent,
      examples,
      h(
        'div',
        { class: 'switches' },
        h('label', { class: 'version' }, 'Kubernetes', this.#version),
        this.#strict.element,
        this.#mapKeys.element,
      ),
      button(tool('Keyboard shortcuts', 'roomy'), showKeys, icon('keys')),
      button(tool('Switch between light and dark', 'theme'), switchTheme, icon('theme')),
      button({ class: 'primary' }, onShare, icon('link'), 'Share'),
    );
  }

  /** Says whether some work is not saved, for as long as that lasts. */
  showRisk(isAtRisk: boolean): void {
    const label = isAtRisk ? 'Recent: not saved' : 'Recent';
    if (this.#recent.ariaLabel === label) return;
    this.#recent.ariaLabel = label;
    fill(this.#recent, icon(isAtRisk ? 'warning' : 'clock'), h('span', { class: 'roomy' }, label));
  }

  get settings(): Settings {
    return {
      strict: this.#strict.input.checked,
      features: this.#mapKeys.input.checked ? ['property-names'] : [],
      kubernetesVersion: this.#version.value,
    };
  }

  set settings({ strict, features, kubernetesVersion }: Settings) {
    this.#version.value = kubernetesVersion;
    this.#strict.input.checked = strict;
    this.#mapKeys.input.checked = features.includes('property-names');
  }
}
