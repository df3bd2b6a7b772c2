import { execFile } from 'node:child_process';
import os from 'node:os';

const MAX_BYTES = 256 << 20;

/** Resolves to a program's output, or to nothing if there is no such program. Rejects with its complaint. */
export function run(program: string, args: string[], seconds: number): Promise<string | undefined> {
  return new Promise((resolve, reject) => {
    // Windows looks for a program in the current folder first, so that must not be the workspace.
    const options = { cwd: os.homedir(), timeout: seconds * 1000, maxBuffer: MAX_BYTES };
    const child = execFile(program, args, { ...options, killSignal: 'SIGKILL' }, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else if (error.code === 'ENOENT') resolve(undefined);
      else if (error.killed) reject(new Error(`no answer within ${seconds} seconds`));
      else reject(new Error(stderr.trim() || error.message));
    });
    child.stdin?.end();
  });
}
