// Starts the page, and decides which work it shows and keeps.
import { FIRST_EXAMPLE } from './examples.js';
import { ignoreStrayDrops } from './files.js';
import { Header } from './header.js';
import { fromFragment, toFragment } from './link.js';
import { Playground } from './playground.js';
import { loadWork, saveWork } from './storage.js';
import { toast, toasts } from './ui/overlays.js';
import type { Work } from './work.js';

const SAVE_PAUSE = 500;

let isLoading = false;
let unsaved: ReturnType<typeof setTimeout> | undefined;
let saveFailed = false;

const playground = new Playground(changed);
const header = new Header({
  onExample({ title, work }) {
    const old = current();
    adopt(work);
    toast(`Opened “${title}”`, { action: ['Undo', () => adopt(old)] });
  },
  onSettings() {
    playground.configure(header.settings);
    changed();
  },
  onShare: share,
});

const current = (): Work => ({ ...playground.texts, ...header.settings });

/** Shows work without keeping it, so that looking at a link does not overwrite the user's own. */
function show(work: Work): void {
  isLoading = true;
  header.settings = work;
  playground.configure(work);
  playground.load(work);
  isLoading = false;
}

function adopt(work: Work): void {
  show(work);
  changed();
}

function changed(): void {
  if (isLoading) return;
  // The link in the address bar no longer says what is on the page.
  if (location.hash) history.replaceState(null, '', location.pathname + location.search);
  clearTimeout(unsaved);
  unsaved = setTimeout(save, SAVE_PAUSE);
}

function save(): void {
  if (unsaved === undefined) return;
  clearTimeout(unsaved);
  unsaved = undefined;
  const saved = saveWork(current());
  if (!saved && !saveFailed)
    toast('The browser will not keep this work across a reload. Download or share it.', { failure: true });
  saveFailed = !saved;
}

async function share(): Promise<void> {
  history.replaceState(null, '', await toFragment(current()));
  try {
    await navigator.clipboard.writeText(location.href);
    toast('Link copied. It holds the files themselves; nothing was uploaded.');
  } catch {
    toast('The link is in the address bar. It holds the files themselves; nothing was uploaded.');
  }
}

/** Whether the address held a link that could be shown. */
async function openLink(): Promise<boolean> {
  try {
    const work = await fromFragment(location.hash);
    if (!work) return false;
    save();
    const own = loadWork();
    show(work);
    if (own && JSON.stringify(own) !== JSON.stringify(work)) {
      toast('Opened a shared link. Editing it replaces your own work.', { action: ['Back to mine', () => adopt(own)] });
    }
    return true;
  } catch (error) {
    toast((error as Error).message, { failure: true });
    return false;
  }
}

document.body.append(header.element, playground.element, toasts);
ignoreStrayDrops();
addEventListener('hashchange', openLink);
addEventListener('pagehide', save);
document.addEventListener('visibilitychange', save);
void openLink().then((opened) => opened || show(loadWork() ?? FIRST_EXAMPLE.work));
