// Starts the page, and joins its parts.
import { showRecent } from './documents/recent.js';
import { type Opened, Session } from './documents/session.js';
import { holdsRefusedWork } from './documents/shelf.js';
import { BLANK } from './examples.js';
import { ignoreStrayDrops } from './files.js';
import { Header } from './header.js';
import { fromFragment, toFragment } from './link.js';
import { Playground } from './playground.js';
import { toast, toasts } from './ui/overlays.js';
import type { Work } from './work.js';

const playground: Playground = new Playground({
  onEdit: () => session.changed(),
  beforeReplacing: () => session.branch(),
});

const header: Header = new Header({
  onExample(example) {
    const left = session.opened;
    session.open({ work: example.work, example });
    offerWayBack(left);
  },
  onRecent: () => showRecent(session, () => header.showRisk(holdsRefusedWork())),
  onSettings() {
    playground.configure(header.settings);
    session.changed();
  },
  onShare: share,
});

const current = (): Work => ({ ...playground.texts, ...header.settings });

const session = new Session({
  current,
  show({ work, example }) {
    header.settings = work;
    playground.load(work, example?.panel);
    if (example === BLANK) playground.startTyping();
  },
  showRisk: (isAtRisk) => header.showRisk(isAtRisk),
});

/** Says where the user's own work went, if the page showed some. */
function offerWayBack(left: Opened): void {
  if (left.key === undefined) return;
  toast('Your own work is under Recent.', { action: ['Back to mine', () => session.open(left)] });
}

async function share(): Promise<void> {
  session.flush();
  const fragment = await toFragment(current());
  history.replaceState(history.state, '', fragment);
  try {
    await navigator.clipboard.writeText(location.href);
    toast('Link copied. It holds the files themselves; nothing was uploaded.');
  } catch {
    toast('The link is in the address bar. It holds the files themselves; nothing was uploaded.');
  }
}

/** Whether the address held a link that could be shown. */
async function openLink(): Promise<boolean> {
  const fragment = location.hash;
  try {
    const work = await fromFragment(fragment);
    if (!work) return false;
    const left = session.opened;
    session.open({ work }, fragment);
    offerWayBack(left);
    return true;
  } catch (error) {
    toast((error as Error).message, { failure: true });
    return false;
  }
}

document.body.append(header.element, playground.element, toasts);
ignoreStrayDrops();
// Without a fragment, the browser's Back button has led from a link to what the tab showed before it.
addEventListener('hashchange', () => (location.hash ? openLink() : session.resume()));
void openLink().then((opened) => opened || session.resume());
