// Which document this tab shows, and when it is saved. The tab's history entry remembers it across a reload.
import { type Example, EXAMPLES, FIRST_EXAMPLE } from '../examples.js';
import { toast } from '../ui/overlays.js';
import { FILES, type Work } from '../work.js';
import { holdsRefusedWork, jsonOf, load, newKey, recent, save } from './shelf.js';

const SAVE_PAUSE = 500;

/** A link or an example has no key, and is not saved, until it is edited. */
export interface Opened {
  work: Work;
  key?: string | undefined;
  example?: Example | undefined;
}

interface Page {
  current(): Work;
  show(opened: Opened): void;
  /** Whether some work would go with the page. */
  showRisk(isAtRisk: boolean): void;
}

interface HistoryState {
  key?: string | undefined;
  example?: string | undefined;
}

export class Session {
  readonly #page: Page;
  #key: string | undefined;
  #example: Example | undefined;
  /** What this tab last saw under its key. Anything else there is another tab's work. */
  #stored: string | undefined;
  #savedAt = 0;
  #pendingSave: ReturnType<typeof setTimeout> | undefined;
  #hasWarned = false;

  constructor(page: Page) {
    this.#page = page;
    addEventListener('pagehide', () => this.flush());
    document.addEventListener('visibilitychange', () => this.flush());
    addEventListener('beforeunload', (event) => {
      this.flush();
      if (holdsRefusedWork()) event.preventDefault();
    });
    // Another tab saved over this one's document, so what this one shows becomes a document of its own.
    addEventListener('storage', ({ key, newValue }) => {
      if (key === this.#key && newValue !== null && jsonOf(key) !== this.#stored) this.#keepOwnCopy();
    });
  }

  get key(): string | undefined {
    return this.#key;
  }

  /** What is on the page, to go back to. */
  get opened(): Opened {
    this.flush();
    return { work: this.#page.current(), key: this.#key, example: this.#example };
  }

  /** Opens what the tab showed before a reload, or else the newest document. */
  resume(): void {
    const state = (history.state ?? {}) as HistoryState;
    const example = EXAMPLES.find(({ title }) => title === state.example);
    const saved = example ? undefined : (state.key && load(state.key)) || recent()[0];
    this.open(saved ?? { work: (example ?? FIRST_EXAMPLE).work, example });
  }

  /** `fragment` is the link that it came from, which stays in the address bar until the first edit. */
  open(opened: Opened, fragment = ''): void {
    this.flush();
    const { key, example, work } = opened;
    const saved = key === undefined ? undefined : load(key);
    const isCurrent = key !== undefined && JSON.stringify(saved?.work) === JSON.stringify(work);
    this.#savedAt = saved?.savedAt ?? 0;
    this.#key = isCurrent ? key : undefined;
    this.#stored = isCurrent ? jsonOf(key) : undefined;
    this.#example = example;
    this.#remember(fragment);
    this.#page.show(opened);
    if (key !== undefined && !isCurrent) this.#save();
  }

  changed(): void {
    // The address no longer says what is on the page.
    if (location.hash || this.#example) {
      this.#example = undefined;
      this.#remember();
    }
    clearTimeout(this.#pendingSave);
    this.#pendingSave = setTimeout(() => this.#save(), SAVE_PAUSE);
  }

  /** Leaves the document as it is now. The next edit starts another. */
  branch(): void {
    this.flush();
    this.#key = undefined;
  }

  flush(): void {
    if (this.#pendingSave !== undefined) this.#save();
  }

  /** Unless it has new edits, the copy keeps its age. Otherwise a new tab would open it, and not the newer work. */
  #keepOwnCopy(): void {
    this.#save(this.#pendingSave === undefined ? this.#savedAt : Date.now());
  }

  #save(savedAt = Date.now()): void {
    clearTimeout(this.#pendingSave);
    this.#pendingSave = undefined;
    const work = this.#page.current();
    // Clearing the editors starts afresh, and does not wipe out what they held.
    if (FILES.every((file) => work[file].trim() === '')) {
      this.#key = undefined;
      return;
    }
    const old = this.#key;
    this.#key = save(old !== undefined && jsonOf(old) === this.#stored ? old : newKey(), work, savedAt);
    this.#savedAt = savedAt;
    this.#stored = jsonOf(this.#key);
    if (this.#key !== old) this.#remember(location.hash);
    const isAtRisk = holdsRefusedWork();
    this.#page.showRisk(isAtRisk);
    if (isAtRisk && !this.#hasWarned) {
      const advice = 'Download it, share it, or delete something under Recent.';
      toast(`The browser will not keep this work across a reload. ${advice}`, { failure: true });
    }
    this.#hasWarned = isAtRisk;
  }

  #remember(fragment = ''): void {
    const state: HistoryState = { key: this.#key, example: this.#example?.title };
    history.replaceState(state, '', location.pathname + location.search + fragment);
  }
}
