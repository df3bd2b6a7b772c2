import { execFile } from 'node:child_process';
import os from 'node:os';
import path from 'node:path';

const SECONDS = 30;
const MAX_BYTES = 64 << 20;

/** A file's text in a revision. */
export function show(file: string, revision: string): Promise<string> {
  const args = ['-C', path.dirname(file), 'cat-file', 'blob', `${revision}:./${path.basename(file)}`];
  return new Promise((resolve, reject) => {
    if (revision.startsWith('-')) throw new Error('a revision cannot start with a dash');
    // Windows looks for a program in the current folder first, so that must not be the workspace.
    const options = { cwd: os.homedir(), timeout: SECONDS * 1000, maxBuffer: MAX_BYTES };
    execFile('git', args, options, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else reject(new Error(error.code === 'ENOENT' ? 'git is not on PATH' : stderr.trim() || error.message));
    });
  });
}
