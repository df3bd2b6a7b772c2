import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { run } from './run';

const GIT_SECONDS = 30;
/** A kustomization may clone a repository. */
const RENDER_SECONDS = 300;

function present(output: string | undefined, complaint: string): string {
  if (output === undefined) throw new Error(complaint);
  return output;
}

/** A file's text in a revision. */
export async function gitShow(file: string, revision: string): Promise<string> {
  if (revision.startsWith('-')) throw new Error('a revision cannot start with a dash');
  const args = ['-C', path.dirname(file), 'cat-file', 'blob', `${revision}:./${path.basename(file)}`];
  return present(await run('git', args, GIT_SECONDS), 'git is not on PATH');
}

export async function helm(chart: string, flags: string[]): Promise<string> {
  const output = await run('helm', ['template', 'release-name', chart + path.sep, ...flags], RENDER_SECONDS);
  return present(output, 'helm is not on PATH');
}

/** Builds through a kustomization in the folder `wrapper`, which has Kustomize note the file of each object. */
export async function kustomize(folder: string, flags: string[], kubectl: string) {
  const build = async (target: string) => {
    const output =
      (await run('kustomize', ['build', ...flags, target], RENDER_SECONDS)) ??
      (await run(kubectl, ['kustomize', ...flags, target], RENDER_SECONDS));
    return present(output, 'neither kustomize nor kubectl is on PATH');
  };
  const wrapper = await fs.realpath(await fs.mkdtemp(path.join(os.tmpdir(), 'crdcheck-scratch-')));
  try {
    const kustomization = { resources: [path.relative(wrapper, folder)], buildMetadata: ['originAnnotations'] };
    await fs.writeFile(path.join(wrapper, 'kustomization.yaml'), JSON.stringify(kustomization));
    // The wrapper would be all over Kustomize's message.
    return { output: await build(wrapper).catch(() => build(folder)), wrapper };
  } finally {
    await fs.rm(wrapper, { recursive: true, force: true });
  }
}
